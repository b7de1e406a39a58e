import { join } from "node:path";
import { expect, test } from "vitest";
import { briefly, folderOf } from "../support/claude";
import { seatwise, tempFolder } from "../support/seatwise";

const CONFIG = `\ufefftimezone = "Pacific/Honolulu"
builders = ["Smith"]
gates = ["judge"]
item_pattern = 'T\\d+'
[verdicts]
fix = ["Back to you"]
[aliases]
"Team-Large" = "claude-opus-9"
[prices."claude-opus-9"]
input = 1000
output = 2000
`.replaceAll("\n", "\r\n");

const configured = (text) => ["--config", join(folderOf({ "config.toml": text }), "config.toml")];

test("a config file teaches seats, ids, verdict words, aliases, prices and the zone, also to files already read", () => {
  const claude = folderOf(
    briefly("b1", "smith", 0, "Please do T7.", "Done", { model: "team-large" }),
    briefly("g1", "judge", 2, "Look.", "Back to you: it throws.", { description: "Judge t7" }),
  );
  const args = ["--json", "--db", join(tempFolder(), "store.db"), "--claude", claude];
  expect(seatwise(["items", ...args]).json()).toEqual([]);
  expect(seatwise(["items", ...args, ...configured(CONFIG)]).json()).toMatchObject([
    { id: "T7", fixRounds: 1, launches: 2 },
  ]);
  const launches = seatwise(["launches", ...args, ...configured(CONFIG), "--until", "2026-11-30"]).json();
  expect(launches[0]).toMatchObject({ role: "builder", model: "claude-opus-9", cost: 0.21 });
});

test.each([
  ["time_zone = 'UTC'", 'the key "time_zone" is not one that Seatwise knows'],
  ["timezone = 'Lisbon'", 'the key "timezone" must be a time zone'],
  ["[rule]\nmerged_items = 0", 'the key "rule.merged_items" must be 1 or more'],
  ["[prices.x]\ninput = 1", 'the key "prices.x.output" must be dollars'],
  ["[table]\nbuilder = 'opus hihg'", 'the key "table.builder" must be a model and an effort'],
  ["gates = 'judge'", 'the key "gates" must be a list'],
  ["gates = ['a']\nbuilders = ['A']", 'both name "a"'],
  ["item_pattern = '(a+)+b'", 'the key "item_pattern" must not repeat a group'],
  ["item_pattern = '['", 'the key "item_pattern" must be a regular expression'],
  ["gates = []\nbuilders = [oops", "config.toml:2:"],
])("%j is refused by its key or line", (text, message) => {
  expect(seatwise(["report", ...configured(text)])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a model that nothing knows is named, and a new one that ran is not", () => {
  const claude = folderOf(briefly("b1", "smith", 0, "Item: cart", "Done", { model: "claude-opus-9" }));
  const config = configured(`[table]
    smith = "opsu high"
    judge = "claude-opus-9 high"
    scout = "haiku"
    lead = "claude-opus-55 high"
    [aliases]
    large = "claude-sonet-5-5"
    [prices.composer-9]
    input = 1
    output = 2`);
  for (const command of ["report", "doctor"]) {
    const { stdout } = seatwise([command, "--db", join(tempFolder(), "store.db"), "--claude", claude, ...config]);
    const named = [...stdout.matchAll(/names the model "(.*?)"/g)].map(([, model]) => model);
    expect(named).toEqual(["opsu", "claude-opus-55", "claude-sonet-5-5", "composer-9"]);
  }
});
