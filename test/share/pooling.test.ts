import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readStatus } from "../../db/store";
import { openShowcase } from "../../demo/open-showcase";
import { checkHealth } from "../../lib/reports/health";
import { figuresOf } from "../support/figures";
import { tempFolder } from "../support/seatwise";
import { itemFigures, Machine, NOW, smallTeam } from "./support";

describe("a backup of the showcase", async () => {
  const { store, scope } = await openShowcase(tempFolder(), Date.UTC(2026, 11, 15, 17));
  const own = new Machine(store);
  const backup = own.share();

  test("gives the same figures in an empty store, also once the same records are read there", async () => {
    const restored = new Machine();
    restored.import(backup);
    expect(figuresOf(restored.team)).toEqual(figuresOf(own.team));
    await restored.read(Object.fromEntries(scope.map(({ kind, path }) => [kind, path])));
    expect(figuresOf(restored.team)).toEqual(figuresOf(own.team));
  });

  test("changes nothing in the store that wrote it", () => {
    const before = [own.rows(), readStatus(own.store)];
    expect(own.import(backup)).toMatchObject({ sources: 0, decisions: 0 });
    expect([own.rows(), readStatus(own.store)]).toEqual(before);
  });

  test("of one period holds whole items, with the escapes that came later", () => {
    const cause = own.team.items.find(({ escapes }) => escapes[0]?.kind === "follow-up");
    const day = new Date(cause.at).toISOString().slice(0, 10);
    const teammate = new Machine();
    teammate.import(own.share({ since: day, until: day }));
    const items = teammate.team.items.map(itemFigures);
    expect(items).toContainEqual(itemFigures(cause));
    expect(own.team.items.map(itemFigures)).toEqual(expect.arrayContaining(items));
    expect(items.length).toBeLessThan(8);
  });
});

describe("two machines", async () => {
  const sources = smallTeam();
  const whole = await Machine.reading(sources);

  /** A copy of the transcripts that `keeps` lets through. */
  function transcripts(keeps) {
    const copy = tempFolder();
    cpSync(sources.claude, copy, { recursive: true, filter: keeps });
    return copy;
  }

  test("that each ran some sessions and read one ledger and repository add up to the whole", async () => {
    const sessions = readdirSync(join(sources.claude, "projects/-home-dev-shop")).filter((name) => !name.includes("."));
    const lacking = (session) =>
      Machine.reading({ ...sources, claude: transcripts((path) => !path.includes(session)) });
    const [first, second] = [await lacking(sessions[0]), await lacking(sessions[1])];
    expect(figuresOf(first.team)).not.toEqual(figuresOf(whole.team));
    first.import(second.share());
    expect(figuresOf(first.team)).toEqual(figuresOf(whole.team));
  });

  test("count a damaged line once where both read it, and each one's own as well", async () => {
    const damagedIn = async (...places) => {
      const claude = transcripts(() => true);
      const files = readdirSync(claude, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
      for (const place of places) appendFileSync(join(claude, files.sort().at(place)), '{"type":"assistant","mess\n');
      return Machine.reading({ ...sources, claude });
    };
    const [first, second] = [await damagedIn(0, 1), await damagedIn(0, -1)];
    first.import(second.share());
    expect(checkHealth(first.team).skippedLines).toBe(3);
  });

  test("shares of growing files, of periods and passed on give one store in any order, however often", async () => {
    const claude = transcripts(() => true);
    const files = readdirSync(claude, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
    const texts = files.map((name) => [join(claude, name), readFileSync(join(claude, name), "utf8")]);
    for (const [path, text] of texts) writeFileSync(path, text.slice(0, text.indexOf("\n", text.length / 2) + 1));
    const laptop = await Machine.reading({ ...sources, claude });
    const early = laptop.share({}, NOW - 1000);
    for (const [path, text] of texts) writeFileSync(path, text);
    await laptop.read({ ...sources, claude });
    const relay = new Machine();
    relay.import(early);
    const shares = [
      early,
      relay.share({}, NOW + 1000),
      laptop.share({ until: "2026-11-20" }),
      laptop.share({ since: "2026-11-10" }),
    ];

    const after = (order) => {
      const machine = new Machine();
      for (const text of order) machine.import(text);
      return machine;
    };
    const expected = after(shares);
    expect(figuresOf(expected.team)).toEqual(figuresOf(whole.team));
    const orders = fc.shuffledSubarray([0, 1, 2, 3, 0, 2], { minLength: 6 });
    fc.assert(
      fc.property(
        orders,
        (order) => void expect(after(order.map((index) => shares[index])).rows()).toEqual(expected.rows()),
      ),
      { numRuns: 5 },
    );

    const { revision } = readStatus(expected.store);
    for (const text of shares) expect(expected.import(text)).toMatchObject({ sources: 0, decisions: 0 });
    expect(readStatus(expected.store).revision).toBe(revision);
  });

  test("the later of two rulings stands, whichever arrives last", async () => {
    const item = whole.team.items.find(({ merge, escapes }) => merge && !escapes.length).id;
    const [first, second] = [await Machine.reading(sources), new Machine()];
    first.rule({ action: "record", item });
    second.import(first.share());
    first.rule({ action: "confirm", item }, NOW + 1000);
    second.rule({ action: "dismiss", item }, NOW + 2000);
    const [earlier, later] = [first.share(), second.share()];
    first.import(later);
    second.import(earlier);
    const statusOn = ({ team }) => team.items.find(({ id }) => id === item).escapes.map(({ status }) => status);
    expect([statusOn(first), statusOn(second)]).toEqual([["dismissed"], ["dismissed"]]);
  });

  test("a teammate's newer but shorter history takes no merge away", () => {
    const lines = whole
      .share()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const history = lines.find(({ kind }) => kind === "repo");
    const commits = history.facts.filter(({ fact }) => fact.kind === "commit").sort((a, b) => a.fact.at - b.fact.at);
    const last = commits.at(-1);
    const newer = {
      key: "newer",
      sharedAt: NOW,
      fact: {
        kind: "commit",
        project: last.fact.project,
        sha: "f".repeat(40),
        subject: "docs: more",
        at: NOW,
        position: last.fact.position + 1,
      },
    };
    const facts = [...history.facts.filter((one) => !commits.slice(0, 6).includes(one)), newer];
    const machine = new Machine();
    machine.import(whole.share());
    machine.import(
      [
        { ...lines[0], records: 1 },
        { ...history, machine: "teammate", facts },
      ]
        .map((line) => JSON.stringify(line))
        .join("\n"),
    );
    expect(figuresOf(machine.team)).toEqual(figuresOf(whole.team));
  });
});
