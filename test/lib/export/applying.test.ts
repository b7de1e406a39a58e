// From a home folder's records and files to what an export says. Each order of files was seen in the real client.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { writeHistory } from "../../../demo/writers/history";
import { readTableFiles } from "../../../ingest/read/tables/current-files";
import { exportProposals } from "../../../lib/export/export";
import { NO_FILTER } from "../../../lib/model";
import { runAudit } from "../../../lib/reports/audit/audit";
import { findTableRow } from "../../../lib/reports/routing/table";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { DAY } from "../../../lib/util";
import { jsonLines } from "../../support/claude";
import { setting } from "../../support/invented-team";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";
import { agentFile } from "../../support/shop";

const START = Date.UTC(2026, 9, 1);
const OUTPUT = { low: 500, medium: 1000, high: 2000, xhigh: 4000 };

afterEach(() => vi.unstubAllEnvs());

class Home {
  home = realpathSync(tempFolder());
  repo = join(this.home, "shop");
  #commits = [];
  #files;
  #count = 0;

  /** Paths are from the repository, or from `~`. */
  constructor(files = {}) {
    this.#files = files;
    vi.stubEnv("HOME", this.home);
    vi.stubEnv("USERPROFILE", this.home);
  }

  /** With no `type`, a session. */
  claude(type, ran, { asked = {}, within = "", item = "", report = "Done.", at = START, startedAs } = {}) {
    const [sessionId, { model, effort }] = [`s${++this.#count}`, setting(ran)];
    const agentId = type ? `a${this.#count}` : undefined;
    const place = { sessionId, agentId, cwd: join(this.repo, within), gitBranch: type ? "main" : item };
    const line = (step, role, message) => {
      const timestamp = new Date(at + step * 1000).toISOString();
      return { ...place, type: role, uuid: `${sessionId}-${step}`, timestamp, effort, message: { role, ...message } };
    };
    const usage = { input_tokens: 1000, output_tokens: OUTPUT[effort] };
    const answer = (step, block) =>
      line(step, "assistant", {
        id: `msg_${sessionId}${step}`,
        model,
        content: [block],
        stop_reason: "end_turn",
        usage,
      });
    const edit = { type: "tool_use", id: `t${sessionId}`, name: "Edit", input: { file_path: join(this.repo, "a.ts") } };
    const edits = [
      answer(1, edit),
      line(2, "user", { content: [{ type: "tool_result", tool_use_id: edit.id, content: "ok" }] }),
    ];
    const lines = [
      ...(startedAs ? [{ type: "agent-setting", agentSetting: startedAs, sessionId }] : []),
      line(0, "user", { content: `Item: ${item}` }),
      ...(report === "Done." ? edits : []),
      answer(3, { type: "text", text: report }),
    ];
    const base = `.claude/projects/shop/${sessionId}${type ? `/subagents/agent-${agentId}` : ""}`;
    const meta = type && { [`${base}.meta.json`]: JSON.stringify({ agentType: type, ...asked }) };
    writeFiles(this.home, { [`${base}.jsonl`]: jsonLines(lines), ...meta });
    return this;
  }

  /** `call` is what its parent, which runs on `gpt-6.1-sol high`, passed. */
  codex(type, ran, { call = {}, item = "", at = START } = {}) {
    const [id, parent] = [`t${++this.#count}`, `p${this.#count}`];
    const thread = (meta, { model, effort }, ...items) =>
      [
        ["session_meta", { session_id: parent, cwd: this.repo, ...meta }],
        ["event_msg", { type: "task_started", turn_id: meta.id }],
        ["turn_context", { model, effort }],
        ...items.map((payload) => ["response_item", payload]),
        ["token_usage_record", { response_id: meta.id, usage: { input_tokens: 1000, output_tokens: OUTPUT[effort] } }],
      ].map(([kind, payload], step) => ({ timestamp: new Date(at + step * 1000), type: kind, payload }));
    const source = { subagent: { thread_spawn: { parent_thread_id: parent, agent_role: type } } };
    const brief = { type: "message", role: "user", content: [{ type: "input_text", text: `Item: ${item}` }] };
    const spawn = [
      { type: "function_call", name: "spawn_agent", call_id: id, arguments: JSON.stringify(call) },
      { type: "function_call_output", call_id: id, output: JSON.stringify({ agent_id: id }) },
    ];
    writeFiles(this.home, {
      [`.codex/sessions/${parent}.jsonl`]: jsonLines(
        thread({ id: parent, source: "cli" }, setting("gpt-6.1-sol high"), ...spawn),
      ),
      [`.codex/sessions/${id}.jsonl`]: jsonLines(thread({ id, source }, setting(ran), brief)),
    });
    return this;
  }

  merged(count, type, ran, { reverted = 0, ...options } = {}) {
    for (let index = 0; index < count; index++) {
      const number = this.#commits.length + 1;
      const [item, at] = [`SHOP-${number}`, START + number * DAY];
      this[ran.startsWith("gpt-") ? "codex" : "claude"](type, ran, { ...options, item, at });
      const commit = {
        at: at + DAY / 4,
        message: `Add ${item} (#${number})\n`,
        files: { [`${number}.ts`]: "run();\n" },
      };
      const message = (shaOf) => `Revert "Add ${item}"\n\nThis reverts commit ${shaOf(commit)}.\n`;
      this.#commits.push(
        commit,
        ...(index < reverted ? [{ at: at + DAY / 2, message, files: { [`${number}.ts`]: null } }] : []),
      );
    }
    return this;
  }

  /** Eleven items on the table's setting, then ten on a lower one. */
  stepDown(type, from, to, options = {}) {
    return this.merged(11, type, from, options).merged(10, type, to, { within: options.within });
  }

  async team() {
    writeHistory(this.repo, "https://example.test/acme/shop.git", [
      { at: START - DAY, message: "Start", files: { "README.md": "" } },
      ...this.#commits,
    ]);
    mkdirSync(join(this.repo, "api"), { recursive: true });
    for (const [name, content] of Object.entries(this.#files)) {
      const path = name.startsWith("~/") ? name.slice(2) : `shop/${name}`;
      writeFiles(this.home, { [path]: typeof content === "string" ? content : JSON.stringify(content) });
      for (const saved of [path, join(path, "..")])
        utimesSync(join(this.home, saved), new Date(START - DAY), new Date(START - DAY));
    }
    return teamFrom({});
  }

  /** Applies the patch, and gives the one exported proposal with the files that the patch wrote. */
  async follow() {
    const proposals = makeProposals(await this.team(), NO_FILTER);
    const printed = (format) => exportProposals(format, proposals, readTableFiles(proposals));
    const [[proposal], { text, notes }] = [JSON.parse(printed("json").text), printed("patch")];
    if (text) execFileSync("git", ["apply"], { cwd: this.repo, input: text });
    const paths = [...text.matchAll(/^\+\+\+ b\/(.*)/gm)].map(([, path]) => path);
    const written = Object.fromEntries(paths.map((path) => [path, readFileSync(join(this.repo, path), "utf8")]));
    return { ...proposal, written, notes: notes.join("\n") };
  }
}

const PINNED = "model: claude-opus-5-5, effort: high";
const builder = { ".claude/agents/builder.md": agentFile("builder", PINNED) };
const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe("an agent's change", () => {
  test("goes into the nearest file of the folder that its sessions began in", async () => {
    const home = new Home({ ...builder, "api/.claude/agents/b.md": agentFile("builder", PINNED) });
    const { written, alsoChange } = await home.stepDown("builder", "opus high", "opus low", { within: "api" }).follow();
    expect(written).toEqual({ "api/.claude/agents/b.md": agentFile("builder", "model: claude-opus-5-5, effort: low") });
    expect(alsoChange).toEqual([]);
  });

  test("takes no evidence from an agent of that name in another folder", async () => {
    const home = new Home({ ...builder, "api/.claude/agents/b.md": agentFile("builder", PINNED) });
    home.merged(5, "builder", "opus low", { within: "api" }).merged(5, "builder", "opus low");
    expect(makeProposals(await home.team(), NO_FILTER).map(({ merged }) => merged)).toEqual([5, 5]);
  });

  test("to a built-in leaves alone a file whose name differs in case, also on a disk that ignores case", async () => {
    const home = new Home({ ".claude/agents/explore.md": agentFile("explore", PINNED) });
    const { written } = await home.stepDown("Explore", "opus high", "opus low").follow();
    expect(written).toEqual({ ".claude/agents/Explore-2.md": expect.stringMatching(/^name: Explore$/m) });
  });

  test("pins the version where the file's alias has moved on", async () => {
    const home = new Home({ ".claude/agents/builder.md": agentFile("builder", "model: opus, effort: high") });
    home
      .stepDown("builder", "opus high", "opus low")
      .claude("Plan", "claude-opus-5-6 low", { asked: { model: "opus" }, at: START + 30 * DAY });
    expect(Object.values((await home.follow()).written)).toEqual([
      agentFile("builder", "model: claude-opus-5-5, effort: low"),
    ]);
  });

  test.each([
    [
      { model: "opus", effort: "high" },
      "sonnet low",
      [/Take the model and the effort out of the calls.* 11 of its 11/],
    ],
    [{ model: "opus" }, "opus low", []],
    [{}, "sonnet low", []],
  ])("with calls that name %j, to %s, says whether they beat the file", async (asked, to, said) => {
    const { alsoChange } = await new Home(builder).stepDown("builder", "opus high", to, { asked }).follow();
    expect(alsoChange).toEqual(saying(...said));
  });

  test.each([
    ["~/.claude/settings.json", { env: { CLAUDE_CODE_EFFORT_LEVEL: "high" } }, [/EFFORT_LEVEL` in `~\/.claude/]],
    [".claude/settings.local.json", { env: { CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" } }, [/FORCE` in .*local/]],
    [".claude/settings.json", { availableModels: ["opus"] }, [/Add claude-sonnet-5-5 to `availableModels`/]],
    [".claude/settings.json", { maxEffortLevel: "low" }, [/Raise `maxEffortLevel`/]],
    [".claude/settings.json", { maxEffortLevel: "high", availableModels: ["opus", "sonnet"] }, []],
  ])("says whether %s with %j beats it", async (path, values, said) => {
    const home = new Home({ ...builder, [path]: values }).stepDown("builder", "opus high", "sonnet medium");
    const { alsoChange, notes } = await home.follow();
    expect(alsoChange).toEqual(saying(...said));
    for (const sentence of alsoChange) expect(notes).toContain(sentence);
  });

  test.each(["fork", "workflow-subagent"])("cannot reach a %s", async (type) => {
    const { cannotApply, written, notes } = await new Home().stepDown(type, "opus high", "opus low").follow();
    expect(written).toEqual({});
    expect(notes).toBe(`${type}: It cannot be exported. ${cannotApply}`);
  });

  test("goes into the file of a declared Codex role, and names the role that shares it", async () => {
    const role = (model, effort) => `model = "${model}"\nmodel_reasoning_effort = "${effort}"\n`;
    const home = new Home({
      ".codex/config.toml": '[agents.builder]\nconfig_file = "one.toml"\n[agents.tester]\nconfig_file = "one.toml"\n',
      ".codex/one.toml": role("gpt-6.1-sol", "high"),
    });
    const { written, alsoChange } = await home.stepDown("builder", "gpt-6.1-sol high", "gpt-6-luna low").follow();
    expect(written).toEqual({ ".codex/one.toml": role("gpt-6-luna", "low") });
    expect(alsoChange).toEqual(saying(/First give tester on Codex a copy/));
  });

  test("never goes into Codex's config, where it would be every session's", async () => {
    const home = new Home({ ".codex/config.toml": '[agents.builder]\ndescription = "Builds."\n' });
    const { written, notes } = await home.stepDown("builder", "gpt-6.1-sol high", "gpt-6-luna low").follow();
    expect(written).toEqual({});
    expect(notes).toContain("declares builder with no config_file");
  });
});

describe("a session's change", () => {
  const usual = { model: "claude-opus-5-5", effortLevel: "high" };
  const [shared, local] = [".claude/settings.json", ".claude/settings.local.json"];

  test.each([
    [{}, "", shared, []],
    [{ "~/.claude/settings.json": usual }, "", shared, []],
    [{ [shared]: usual, [local]: { permissions: {} } }, "", shared, []],
    [{ [shared]: usual, [local]: { effortLevel: "high" } }, "", local, []],
    [{ [shared]: usual }, "api", `api/${shared}`, []],
    [{ [shared]: usual }, ".claude/worktrees/gone", shared, []],
    [{ [local]: usual }, "api", local, []],
    [{ [shared]: { modelSettings: { "claude-opus-5-5": usual } } }, "", shared, [/Remove `modelSettings/]],
  ])("with %j, from the folder %j, goes into %s", async (files, within, path, said) => {
    const { notes, alsoChange } = await new Home(files).stepDown(null, "opus high", "opus low", { within }).follow();
    expect(notes).toContain(`level of ${path}:\n{\n  "model": "claude-opus-5-5",\n  "effortLevel": "low"\n}`);
    expect(alsoChange).toEqual(saying(...said));
  });

  test("cannot be max", async () => {
    const { to, cannotApply, notes } = await new Home().merged(10, null, "opus xhigh", { reverted: 5 }).follow();
    expect([to.effort, cannotApply]).toEqual(["max", expect.stringContaining("claude --effort max")]);
    expect(notes).not.toContain("effortLevel");
  });

  test.each([
    ["tools: Read", {}, [/^reviewer inherits its model and effort.*`effort: high` in `.claude\/agents\/reviewer.md`/]],
    ["model: opus", {}, [/^reviewer inherits its effort from/]],
    ["model: opus", { effort: "high" }, []],
    [PINNED, {}, []],
  ])("says whether a gate with %j, called with %j, would move too", async (keys, asked, said) => {
    const home = new Home({ ".claude/agents/reviewer.md": agentFile("reviewer", keys) });
    home.stepDown(null, "opus high", "sonnet low").claude("reviewer", "opus high", { asked, report: "Verdict: PASS" });
    expect((await home.follow()).alsoChange).toEqual(saying(...said));
  });

  test("names an agent that has not run lately, and one that is started with --agent", async () => {
    const home = new Home({
      ".claude/agents/reviewer.md": agentFile("reviewer", PINNED),
      ".claude/agents/auditor.md": agentFile("auditor", "model: opus"),
      ".claude/agents/critic.md": agentFile("critic", PINNED),
    });
    home.stepDown(null, "opus high", "sonnet low");
    home.claude(null, "opus high", { startedAs: "reviewer", report: "Verdict: PASS" });
    expect((await home.follow()).alsoChange).toEqual(
      saying(/^reviewer inherits its effort from.*command that starts it/, /^auditor inherits its effort.*auditor.md/),
    );
  });
});

test("Grok takes a model from its home's config, then its own agent files, then Claude Code's", async () => {
  const file = (name, model) => agentFile(name, `model: ${model}, effort: low`);
  const team = await new Home({
    "~/.grok/config.toml": '[subagents.models]\nrouted = "grok-4.6"\n',
    ".grok/config.toml": '[subagents.models]\nignored = "grok-4.6"\n',
    ".grok/agents/routed.md": file("routed", "grok-4.5"),
    ".grok/agents/own.md": file("own", "grok-4.5"),
    ".claude/agents/own.md": file("own", "opus"),
    ".claude/agents/borrowed.md": file("borrowed", "grok-4.5"),
  })
    .claude("Plan", "opus low")
    .team();
  const host = team.config.hosts.find(({ name }) => name === "grok");
  const settingOf = (seat) =>
    Object.values(findTableRow(team, { ...team.launches[0], host, seat, type: seat }).setting);
  expect(["routed", "ignored", "own", "borrowed"].map(settingOf)).toEqual([
    ["grok-4.6", "low"],
    [null, null],
    ["grok-4.5", "low"],
    ["grok-4.5", "low"],
  ]);
});

describe("the audit", () => {
  const causes = async (home, kind) =>
    runAudit(await home.team(), NO_FILTER).groups.flatMap((group) => (group.kind === kind ? group.cause : []));

  test.each(["~/.claude/settings.json", ".claude/settings.local.json", "api/.claude/settings.json"])(
    "names %s where it flattens the table",
    async (path) => {
      const home = new Home({ [path]: { env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } } }).claude("Plan", "opus low", {
        within: "api",
      });
      expect(await causes(home, "flattened-table")).toEqual([expect.stringContaining(`\`${path}\``)]);
    },
  );

  test.each([
    [{}, { fork_context: true }, /forked/],
    [{}, {}, /do not show why/],
    [
      { ".codex/agents/w.toml": 'name = "worker"\nmodel_reasoning_effort = "high"' },
      {},
      /role file `.codex\/agents\/w.toml`/,
    ],
    [{ ".codex/agents/w.toml": 'name = "worker"\nmodel = "gpt-6.1-sol"' }, {}, /do not show why/],
  ])("blames a Codex role file only where there is one (%#)", async (files, call, cause) => {
    const home = new Home(files).codex("worker", "gpt-6.1-sol high", { call: { ...call, reasoning_effort: "low" } });
    expect(await causes(home, "asked-not-ran")).toEqual(saying(cause));
  });
});
