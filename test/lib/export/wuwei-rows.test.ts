// Reads each export back as WUWEI 5.3 documents its `models` key, with none of Seatwise's own readers.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { readTableFiles } from "../../../ingest/read/tables/current-files";
import { exportProposals } from "../../../lib/export/export";
import { propose, times } from "../../support/invented-team";
import { tempFolder, writeFiles } from "../../support/seatwise";

const CONFIG = ".wuwei/config.toml";
const ROLES = [
  "lead",
  "builder",
  "shepherd",
  "steward",
  ...["security", "arch", "quality", "goal"].map((gate) => `sentinel-${gate}`),
];
const TIERS = ["light", "smart", "standard", "full"];
const EFFORTS = ["low", "medium", "high", "xhigh", "max", "ultra"];

/** The command's one argument replaces the whole key. */
function afterCommand(command) {
  const script = `wuwei() { [ "$# $1 $2" = "3 config models" ] && printf %s "$3"; }\n${command}`;
  const argument = execFileSync("sh", { input: script, encoding: "utf8" });
  return Object.fromEntries(argument.split(",").map((row) => row.split("=").map((side) => side.trim())));
}

/** Keys are exact, a role with its tier beats the bare role, the last word is the effort, and one word is dropped. */
function ownRow(models, role, tier) {
  const words = [`${role} ${tier}`, role].map((key) => models[key]?.split(" ") ?? []).find(({ length }) => length > 1);
  return words ? { model: words.slice(0, -1).join(" "), effort: words.at(-1) } : "the default";
}

const everyCell = (models) =>
  Object.fromEntries(ROLES.flatMap((role) => TIERS.map((tier) => [`${role} ${tier}`, ownRow(models, role, tier)])));

const OWN = { builder: "opus high", "builder light": "sonnet low", shepherd: "sonnet low", steward: "opus" };

function workspace(stories, models = OWN) {
  const text = `# Ours\n[models]\n${Object.entries(models)
    .map(([key, value]) => `"${key}" = "${value}"\n`)
    .join("")}`;
  const root = writeFiles(tempFolder(), { [CONFIG]: text });
  const rows = [
    { seat: "builder", model: "opus", effort: "high" },
    { seat: "builder", tier: "light", model: "sonnet", effort: "low" },
  ];
  const proposals = propose(stories, { tables: [{ form: "wuwei", rows, file: CONFIG, root }] });
  const printed = (format) => exportProposals(format, proposals, readTableFiles(proposals));
  return { root, proposals, printed };
}

const READ_BACK = {
  command: ({ printed }) => afterCommand(printed("command").text),
  toml: ({ printed }) => parse(printed("toml").text).models,
  patch({ root, printed }) {
    execFileSync("git", ["apply"], { cwd: root, input: printed("patch").text });
    return parse(readFileSync(join(root, CONFIG), "utf8")).models;
  },
};

describe.each(Object.entries(READ_BACK))("the %s", (_, readBack) => {
  test("changes the cells of its proposals, and no other", () => {
    const stories = [
      times(10, { on: "sonnet medium" }),
      times(10, { on: "haiku low", tier: "light" }),
      times(10, { on: "opus medium", seat: "sentinel-arch", tier: "smart" }),
      times(10, { on: "gpt-6-luna max", seat: "sentinel-security", tier: "full", host: "codex" }),
    ];
    const cells = everyCell(readBack(workspace(stories)));
    expect(cells).toEqual({
      ...everyCell(OWN),
      "builder standard": { model: "sonnet", effort: "medium" },
      "builder light": { model: "haiku", effort: "low" },
      "sentinel-arch smart": { model: "opus", effort: "medium" },
      "sentinel-security full": { model: "gpt-6-luna", effort: "max" },
    });
    expect(EFFORTS).toEqual(expect.arrayContaining(Object.values(cells).flatMap(({ effort }) => effort ?? [])));
  });

  test("leaves out what cannot be applied, and keeps the rest", () => {
    const stories = [times(10, { on: "claude-sonnet-5 medium" }), times(10, { on: "haiku low", tier: "light" })];
    expect(everyCell(readBack(workspace(stories)))).toEqual({
      ...everyCell(OWN),
      "builder light": { model: "haiku", effort: "low" },
    });
  });
});

test.each([
  [[times(10, { on: "claude-sonnet-5 medium" })], "sonnet now launches sonnet-5-5. The evidence is from sonnet-5."],
  [[times(10, { on: "gpt-6.4-luna minimal", host: "codex" })], "do not take the effort minimal"],
  [[times(10, { on: "gpt-6-luna low", host: "codex" }), { on: "opus high" }], "holds on Claude Code too"],
])("a row that WUWEI could not run is in no export, and each says why (%#)", (stories, why) => {
  const { printed } = workspace(stories);
  for (const format of ["command", "toml", "patch"]) {
    expect(printed(format)).toMatchObject({ text: "", notes: [expect.stringContaining(why)] });
  }
  expect(JSON.parse(printed("json").text)).toMatchObject([{ cannotApply: expect.stringContaining(why) }]);
  expect(printed("markdown").text).not.toContain("models =");
});

test("of two ready changes to a row, the one that can be applied is exported", () => {
  const stories = [
    { on: "opus high", cost: 9 },
    times(10, { on: "claude-sonnet-5 low" }),
    times(10, { on: "sonnet low", cost: 2 }),
  ];
  expect(READ_BACK.command(workspace(stories))["builder standard"]).toBe("sonnet low");
});

test("on Codex, the role file has to follow", () => {
  const { proposals } = workspace(times(10, { on: "gpt-6-luna low", host: "codex" }));
  expect(proposals[0].alsoChange).toEqual([expect.stringContaining("wuwei init --codex")]);
});
