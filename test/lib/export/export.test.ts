import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { describe, expect, test } from "vitest";
import { readTableFiles } from "../../../ingest/read/tables/current-files";
import { exportProposals } from "../../../lib/export/export";
import { setTomlValue } from "../../../lib/export/toml-edit";
import { toCsv } from "../../../lib/text/csv";
import { codeBlock, escapeMarkdown } from "../../../lib/text/markdown";
import { project, propose, times } from "../../support/invented-team";
import { tempFolder, writeFiles } from "../../support/seatwise";

const CONFIG = ".wuwei/config.toml";
const ROW = '"builder standard" = "sonnet medium"';
const ten = times(10, { on: "sonnet medium" });

const exported = (format, proposals) => exportProposals(format, proposals, readTableFiles(proposals));

function inWuwei(config, stories = ten) {
  const root = writeFiles(tempFolder(), { [CONFIG]: config });
  return { root, proposals: propose(stories, { tables: [{ form: "wuwei", rows: [], file: CONFIG, root }] }) };
}

function applied({ root, proposals }, path) {
  execFileSync("git", ["apply"], { cwd: root, input: exported("patch", proposals).text, stdio: "pipe" });
  return readFileSync(join(root, path), "utf8");
}

describe("a patch of WUWEI's config", () => {
  test.each([
    ["", `models = {${ROW}}\n`],
    [
      "# ours\nrepos = [\n  'a/b', # ]\n] # end\n\n[other]\nx = 1\n",
      `# ours\nrepos = [\n  'a/b', # ]\n] # end\nmodels = {${ROW}}\n\n[other]\nx = 1\n`,
    ],
    ["repos = []", `repos = []\nmodels = {${ROW}}`],
    ["models = {} # none\n", `models = {${ROW}} # none\n`],
    ['models = { lead = "opus max" }\n', `models = { lead = "opus max", ${ROW} }\n`],
    [
      "[models]\n'builder standard'  =  'opus high' # why\n",
      "[models]\n'builder standard'  =  \"sonnet medium\" # why\n",
    ],
    ['\uFEFF[models] # a\r\nlead = "opus max" # b\r\n', `\uFEFF[models] # a\r\nlead = "opus max" # b\r\n${ROW}\r\n`],
    ['models.lead = "opus max"\n', `models.lead = "opus max"\nmodels.${ROW}\n`],
    ['note = """\n[models]\nmodels = {}\n"""\n', `note = """\n[models]\nmodels = {}\n"""\nmodels = {${ROW}}\n`],
  ])("keeps everything else in %j", (before, after) => {
    expect(applied(inWuwei(before), CONFIG)).toBe(after);
  });

  test("holds several rows", () => {
    const stories = [ten, times(10, { on: "sonnet high", tier: "full" })];
    expect({ ...parse(applied(inWuwei("", stories), CONFIG)).models }).toEqual({
      "builder standard": "sonnet medium",
      "builder full": "sonnet high",
    });
  });

  test("applies in a workspace below its repository's top", () => {
    const top = writeFiles(tempFolder(), { [`shop/${CONFIG}`]: "" });
    execFileSync("git", ["init", "-q"], { cwd: top });
    const root = join(top, "shop");
    const proposals = propose(ten, { tables: [{ form: "wuwei", rows: [], file: CONFIG, root }] });
    expect(applied({ root, proposals }, CONFIG)).toContain(ROW);
  });

  test("sets one value of any TOML document", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab \"'#=[]{},.\n\\é") });
    const table = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.dictionary(text, text)));
    fc.assert(
      fc.property(table, fc.dictionary(text, text), text, text, (rest, models, key, value) => {
        const result = setTomlValue(stringify({ ...rest, models }), ["models", key], value);
        expect(parse(result)).toEqual({ ...rest, models: { ...models, [key]: value } });
      }),
    );
  });
});

describe("a patch of an agent file", () => {
  function withAgent(file, text, { host = "claude", on = "sonnet medium", model = "opus" } = {}) {
    const root = writeFiles(tempFolder(), { [file]: text });
    const story = { framework: "plain", seat: "dev", host };
    const tables = [{ form: host, root, rows: [{ seat: "dev", model, effort: "high", file }] }];
    return {
      root,
      proposals: propose([times(10, { ...story, on }), { ...story, on: `${model} high`, cost: 3 }], { tables }),
    };
  }

  test.each([
    [
      '---\r\nmodel: "opus" # why\r\neffort: high\r\n---\r\nmodel: x',
      {},
      "---\r\nmodel: claude-sonnet-5-5 # why\r\neffort: medium\r\n---\r\nmodel: x",
    ],
    [
      "---\ndescription: |\n  model: x\nmodel: opus\ntools: a\n---\n",
      {},
      "---\ndescription: |\n  model: x\nmodel: claude-sonnet-5-5\neffort: medium\ntools: a\n---\n",
    ],
    ["---\nmodel: opus\neffort: high\n---\n", { on: "opus low" }, "---\nmodel: opus\neffort: low\n---\n"],
    [
      "---\nmodel: opus\neffort: high\n---\n",
      { on: "claude-opus-4-8 low" },
      "---\nmodel: claude-opus-4-8\neffort: low\n---\n",
    ],
    [
      "---\r\nmodel: opus\r\neffort: high\r\n---\r\n",
      { on: "claude-haiku-4-5" },
      "---\r\nmodel: claude-haiku-4-5\r\n---\r\n",
    ],
    ["---\nmodel: opus\n---\n", { host: "cursor" }, "---\nmodel: claude-sonnet-5-5[effort=medium]\n---\n"],
  ])("changes only the model and effort of %j", (before, options, after) => {
    expect(applied(withAgent("agents/my dev é.md", before, options), "agents/my dev é.md")).toBe(after);
  });

  test("is not printed where the file has the setting already", () => {
    const { proposals } = withAgent("dev.md", "---\nmodel: claude-sonnet-5-5\neffort: medium\n---\n");
    expect(exported("patch", proposals)).toMatchObject({ text: "", notes: ["dev: dev.md has this setting already."] });
  });

  test("leaves a Codex role's instructions alone", () => {
    const role = (model) => `developer_instructions = """\nmodel = "x"\n"""\nmodel = "${model}" # why\n`;
    const team = withAgent("dev.toml", role("gpt-6.1-sol"), {
      host: "codex",
      model: "gpt-6.1-sol",
      on: "gpt-6-luna low",
    });
    expect(applied(team, "dev.toml")).toBe(`${role("gpt-6-luna")}model_reasoning_effort = "low"\n`);
  });

  test("goes to the file behind a symbolic link", () => {
    const team = withAgent("shared/dev.md", "---\nmodel: opus\n---\n");
    symlinkSync("shared", join(team.root, "agents"));
    team.proposals[0].row.file.path = "agents/dev.md";
    expect(applied(team, "shared/dev.md")).toContain("model: claude-sonnet-5-5");
  });

  const unlisted = (story) =>
    propose([times(11, { ...story, on: "opus high", cost: 3 }), times(10, { ...story, on: "haiku low" })]);

  test("adds the file of a built-in seat, and says what that replaces", () => {
    const proposals = unlisted({ framework: "plain", seat: "general-purpose" });
    const text = applied({ root: tempFolder(), proposals }, ".claude/agents/general-purpose.md");
    expect(text).toMatch(/^---\nname: general-purpose\n.*\nmodel: claude-haiku-5-5\neffort: low\n---\n/);
    expect(exported("patch", proposals).notes[0]).toContain("replaces its built-in instructions");
  });

  test.each([
    [{ framework: "plain", seat: "session" }, '"effortLevel": "low"'],
    [{ framework: "plain", seat: "../../up" }, "model: claude-haiku-5-5"],
    [{ framework: "plain", seat: "unread" }, "the file that defines unread"],
    [{ framework: "plain", seat: "dev", type: "tools:dev" }, "the file that defines tools:dev"],
    [{ framework: "harness", seat: "worker" }, 'worker) MODEL="claude-haiku-5-5"; EFFORT="low"'],
    [{ framework: "anti-hall", seat: "builder" }, "skills/MODEL-POLICY.md"],
  ])("is advice for %j", (story, advice) => {
    const { text, notes } = exported("patch", unlisted(story));
    expect(text).toBe("");
    expect(notes.join("\n")).toContain(advice);
  });
});

describe("every export", () => {
  const FORMATS = ["toml", "command", "patch", "markdown", "csv", "json"];

  test("of the whole key keeps the user's rows, even one that WUWEI ignores", () => {
    const { proposals } = inWuwei('[models]\nshepherd = "sonnet low"\nbilder = "opus"\n');
    expect({ ...parse(exported("toml", proposals).text).models }).toEqual({
      shepherd: "sonnet low",
      bilder: "opus",
      "builder standard": "sonnet medium",
    });
    expect(exported("command", proposals).text.split("\n").at(-2)).toBe(
      'wuwei config models "shepherd=sonnet low, bilder=opus, builder standard=sonnet medium"',
    );
  });

  test("of the whole key warns where the user's rows were never seen, and fails where they cannot be read", () => {
    expect(exported("command", propose(ten)).text).toContain("check that your rows are in it");
    expect(() => exported("toml", inWuwei("models = {").proposals)).toThrow("is not valid TOML");
  });

  test.each(FORMATS)("as %s marks a young change with its day", (format) => {
    expect(exported(format, inWuwei("", times(10, { on: "sonnet medium", ago: 1 })).proposals).text).toContain(
      "2026-12-14",
    );
  });

  test.each(FORMATS)("as %s prints no change with nothing ready, and says what is closest", (format) => {
    const { text, notes } = exported(format, inWuwei("", [{ on: "haiku low" }, ten.slice(2)]).proposals);
    expect(text + notes.join(" ")).toMatch(/Closest:\s+builder standard: .* sonnet-5-5 medium. 8 of 10 merged items/);
    if (format !== "markdown") expect(text).toMatch(/^(\[\]\n|project,.*\n)?$/);
  });

  test("holds one change for a class", () => {
    const { proposals } = inWuwei("", [ten, times(10, { on: "haiku low" })]);
    expect(JSON.parse(exported("json", proposals).text).map(({ to }) => to.model)).toEqual(["claude-sonnet-5-5"]);
  });

  test("that is pasted takes one project", () => {
    const proposals = propose([ten, times(10, { on: "haiku low", project: project("acme/blog") })]);
    expect(() => exported("toml", proposals)).toThrow("pick one with --project");
    expect(exported("markdown", proposals).text.match(/^models = .*/gm)).toHaveLength(2);
  });
});

describe("text from records stays text", () => {
  const ODD = "a'b\"c $(echo x) `echo y` $HOME \\ !; *";

  test("in a shell and in TOML", () => {
    const stories = times(10, { on: "gpt-6-luna medium", host: "codex", launch: { model: "gpt-6-luna-'$(echo z)" } });
    const { proposals } = inWuwei(stringify({ models: { [ODD]: ODD } }), stories);
    const command = exported("command", proposals).text;
    const argument = execFileSync("sh", { input: `wuwei() { printf %s "$3"; }\n${command}`, encoding: "utf8" });
    expect(argument).toBe(`${ODD}=${ODD}, builder standard=gpt-6-luna-'$(echo z) medium`);
    expect(command.match(/^#.*/gm).join("")).not.toMatch(/[`'"();|&<>]/);
    expect(parse(exported("toml", proposals).text).models[ODD]).toBe(ODD);
  });

  test("and no command is printed that would split a row", () => {
    expect(exported("command", inWuwei('models = {lead = "opus max, steward=haiku low"}').proposals).text).toBe("");
  });

  test("in Markdown", () => {
    expect(escapeMarkdown("- <b>[a](http://x) | *c*\n# d `e` @all")).toBe(
      "\\- \\<b\\>\\[a\\](http\\://x) \\| \\*c\\* \\# d \\`e\\` @\u2060all",
    );
    expect(codeBlock("```\nx")).toBe("````\n```\nx\n````");
    const { proposals } = inWuwei("", times(10, { on: "sonnet medium", id: "<img>\n# x" }));
    expect(exported("markdown", proposals).text).not.toMatch(/<img>|^# x/m);
  });

  test("in a spreadsheet, where a number stays a number and unmeasured stays empty", () => {
    expect(toCsv(["a"], [["=1+1", " @x", "-x", 'a,"b"\nc', "a;=1", -1.5, null, 0]])).toBe(
      `a\n'=1+1,' @x,'-x,"a,""b""\nc","a;=1",-1.5,,0\n`,
    );
    expect(exported("csv", inWuwei("", times(10, { on: "sonnet medium", id: "=A1" })).proposals).text).toContain(
      ",'=A1 ",
    );
  });
});
