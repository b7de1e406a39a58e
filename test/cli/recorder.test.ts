import { execFile, execSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { defaultConfigPath, recorderLogPath } from "../../ingest/config/folders";
import { recordPayload } from "../../ingest/hooks/payloads";
import * as payloads from "../ingest/hooks/payloads";
import { storedIn, teamWith } from "../ingest/hosts";
import { jsonLines } from "../support/claude";
import { DEFAULT_CONFIG } from "../support/config";
import { BIN, seatwise, teamFrom, tempFolder, writeFiles } from "../support/seatwise";

const { FIX_ROUND, GATE, answer, codexEvent, cursorEvent, event, grokEvent, start, stop, verdict } = payloads;
const FIX = verdict("FIX", "1111111a");
const SILENT = { status: 0, stdout: "", stderr: "" };

const hook = (payload) =>
  seatwise(["hook"], { input: typeof payload === "string" ? payload : JSON.stringify(payload) });
const records = () =>
  readFileSync(recorderLogPath(), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a record says all that its payload does, on every host, and holds none of its text", async () => {
  const now = new Date("2027-01-02T18:00:00Z");
  const all = [
    ...FIX_ROUND,
    event("SessionStart", { agent_type: "lead" }),
    answer("a1", "reviewer", "Review the naïve PR #4 on `sum`.", {
      status: "completed",
      content: [{ text: `${FIX}\nPR: #4` }],
    }),
    event("PostToolUse", { agent_id: GATE, tool_name: "SubagentHandback", tool_input: { message: FIX } }),
    event("StopFailure", { agent_id: GATE, error: "naïve", last_assistant_message: "Failed: naïve" }),
    codexEvent("SubagentStop", "t1", FIX),
    grokEvent("SubagentStop", { lastAssistantMessage: FIX, stopHookActive: true, description: "Review" }),
    cursorEvent("subagentStart", "Item: cart-1\nnaïve", {
      subagent_id: "c1",
      subagent_model: "gpt-5.5-high",
      git_branch: "sum",
    }),
    cursorEvent("subagentStop", "Item: cart-1\nnaïve", { summary: FIX, agent_transcript_path: "/a/b.jsonl" }),
  ];
  const recorded = jsonLines(all.flatMap((payload) => recordPayload(payload, now, DEFAULT_CONFIG) ?? []));
  const whole = jsonLines(all.map((payload) => ({ timestamp: now, payload })));
  const [fromRecords, fromPayloads] = await Promise.all(
    [recorded, whole].map((log) => teamWith({ hooks: { "log.jsonl": log } })),
  );
  expect(storedIn(fromRecords).map((text) => JSON.parse(text))).toEqual(
    storedIn(fromPayloads).map((text) => JSON.parse(text)),
  );
  expect(recorded).not.toContain("naïve");
});

// Only on Linux does a variable move the data folder.
describe.runIf(process.platform === "linux")("seatwise hook", () => {
  beforeEach(() => {
    vi.stubEnv("XDG_DATA_HOME", tempFolder());
    vi.stubEnv("XDG_CONFIG_HOME", tempFolder());
  });
  afterEach(() => vi.unstubAllEnvs());

  test("silently writes a private, timed log that is found with no options", async () => {
    const before = Date.now();
    expect(hook(stop(GATE, "reviewer", FIX))).toMatchObject(SILENT);
    expect([dirname(recorderLogPath()), recorderLogPath()].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);
    const { launches, items } = await teamFrom({});
    expect(launches).toMatchObject([{ seat: "reviewer", effort: "low", itemId: "cart-1" }]);
    expect(items).toMatchObject([{ id: "cart-1", fixRounds: 1 }]);
    expect(launches[0].at).toBeGreaterThanOrEqual(before);
  });

  test.each(["", "{", "null", JSON.stringify(event("UserPromptSubmit", { prompt: "Hello" }))])(
    "keeps nothing of %j",
    (input) => {
      expect(hook(input)).toMatchObject(SILENT);
      expect(existsSync(recorderLogPath())).toBe(false);
    },
  );

  test.each(["", "\uFEFF"])("lets Cursor's agent start, also where it cannot write", (mark) => {
    writeFiles(process.env.XDG_DATA_HOME, { seatwise: "a file in the folder's place" });
    const answerTo = (name) =>
      hook(mark + JSON.stringify(cursorEvent(name, "Item: cart-1", { subagent_id: "c1" }))).json();
    expect(["subagentStart", "subagentStop"].map(answerTo)).toEqual([{ permission: "allow" }, {}]);
  });

  test("stays silent where it cannot write", () => {
    writeFiles(process.env.XDG_DATA_HOME, { seatwise: "a file in the folder's place" });
    expect(hook(start(GATE, "reviewer"))).toMatchObject(SILENT);
  });

  test.each([
    ['[verdicts]\nfix = ["nope"]', "FIX"],
    ["not = toml =", undefined],
  ])("with the config %j, the team's own word is %s", (config, word) => {
    writeFiles(dirname(defaultConfigPath()), { "config.toml": config });
    expect(hook(stop(GATE, "reviewer", "Verdict: nope"))).toMatchObject(SILENT);
    expect(records().map((record) => record.seatwise.report?.verdict)).toEqual([word]);
  });

  test("hooks that run at once each write one whole line", async () => {
    const agents = Array.from({ length: 12 }, (_, index) => `agent-${index}`);
    const names = Array.from({ length: 200 }, (_, index) => `name-${index}`).join(" ");
    await Promise.all(
      agents.map((agent) => {
        const running = promisify(execFile)(process.execPath, [BIN, "hook"]);
        running.child.stdin.end(JSON.stringify(answer(agent, "builder", names.repeat(100))));
        return running;
      }),
    );
    expect(
      records()
        .map((record) => record.tool_response.agentId)
        .sort(),
    ).toEqual(agents.sort());
  });

  test("the command in the printed settings records, with no seatwise on the path", () => {
    const env = { PATH: join(tempFolder(), "node_modules/.bin") };
    const { hooks } = seatwise(["hook-settings", "claude"], { env }).json();
    const PATH = [dirname(process.execPath), "/bin"].join(delimiter);
    execSync(hooks.SubagentStart[0].hooks[0].command, {
      input: JSON.stringify(start(GATE, "reviewer")),
      env: { ...process.env, PATH },
    });
    expect(records()).toMatchObject([{ agent_id: GATE }]);
  });
});

test("hook-settings names each host's file, and an installed seatwise by its name", () => {
  const { stdout } = seatwise(["hook-settings"], { env: { PATH: writeFiles(tempFolder(), { seatwise: "" }) } });
  expect(stdout.match(/~\/\.\w+/g)).toEqual(["~/.claude", "~/.codex", "~/.grok", "~/.cursor"]);
  expect(stdout).toContain('"command": "seatwise hook"');
});

test("hook-settings names a moved home", () => {
  const moved = tempFolder();
  const { stdout } = seatwise(["hook-settings"], { env: { CODEX_HOME: moved } });
  expect(stdout).toContain(`Codex: add this to ${join(moved, "hooks.json")}.`);
});

test("Claude Code waits for the recorder only after a failure", () => {
  const { hooks } = seatwise(["hook-settings", "claude"]).json();
  expect(Object.keys(hooks).filter((name) => !hooks[name][0].hooks[0].async)).toEqual(["StopFailure", "PreToolUse"]);
});
