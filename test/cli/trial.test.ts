import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { armOf, unitOf } from "../../lib/model";
import { DAY } from "../../lib/util";
import { answer, event, GATE, start, stop } from "../ingest/hooks/payloads";
import { BIN, seatwise, tempFolder, writeFiles } from "../support/seatwise";
import { agentFile } from "../support/shop";

const ITEMS = Array.from({ length: 40 }, (_, index) => `SHOP-${index}`);

/** A home and a project, in which `builder` is on opus high and a trial lowers it to sonnet low. */
function onTrial() {
  const home = tempFolder();
  const cwd = writeFiles(join(home, "shop"), {
    ".claude/agents/builder.md": agentFile("builder", "model: opus, effort: high"),
  });
  const env = { HOME: home, AI_AGENT: "claude-code_2-1-358_harness" };
  const data = join(home, ".local/share/seatwise");
  const run = (...args) => seatwise(args, { cwd, env });
  const hook = (payload, more = {}) => {
    const input = typeof payload === "string" ? payload : JSON.stringify({ cwd, ...payload });
    const { status, stdout, stderr } = seatwise(["hook"], { env: { ...env, ...more }, input });
    expect([status, stderr]).toEqual([0, ""]);
    return stdout && JSON.parse(stdout);
  };
  const startTrial = () => run("trial", "start", "builder", "--to", "sonnet low", "--workspace", cwd);
  const id = /trial (\S+) on/.exec(startTrial().stdout)[1];
  const [table, lower] = ["table", "lower"].map((arm) => ITEMS.find((item) => armOf(id, unitOf("item", item)) === arm));
  const call = (input = {}, fields = {}) =>
    event("PreToolUse", {
      cwd,
      tool_name: "Agent",
      tool_use_id: "toolu_a1",
      tool_input: { subagent_type: "builder", prompt: `Item: ${lower}`, ...input },
      ...fields,
    });
  const launch = (agent, item, model, effort) => {
    hook(call({ prompt: `Item: ${item}` }, { tool_use_id: `toolu_${agent}` }));
    const input = { subagent_type: "builder", prompt: `Item: ${item}` };
    hook({ ...answer(agent, "builder", "", { resolvedModel: model }), tool_input: input, cwd });
    hook(stop(agent, "builder", "Done.", { cwd, model, effort: { level: effort } }));
  };
  const warnings = () => run("doctor", "--json").json().warnings.join("\n");
  return {
    cwd,
    data,
    file: join(data, "trials.json"),
    run,
    hook,
    startTrial,
    id,
    table,
    lower,
    call,
    launch,
    warnings,
  };
}

describe("the hook", () => {
  test("changes only the model and the effort, however long the brief, and only in the lower arm", () => {
    const { hook, call, table, lower, cwd } = onTrial();
    const long = call(
      { prompt: `Item: ${lower}\n${"é".repeat(500_000)}`, isolation: "worktree" },
      { cwd: join(cwd, "src") },
    );
    expect(hook(long)).toEqual({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        updatedInput: { ...long.tool_input, model: "sonnet", effort: "low" },
      },
    });
    expect(hook(call({ model: "opus", effort: "high" }))).toBeTruthy();
    expect(hook(call({ prompt: `Item: ${table}` }))).toBe("");
  });

  test("leaves alone what is not of the class, or was chosen", () => {
    const { hook, call, lower, cwd } = onTrial();
    const inner = writeFiles(join(cwd, "other"), { ".git/HEAD": "", ".git/objects/x": "", ".git/refs/x": "" });
    for (const payload of [
      call({ subagent_type: "reviewer" }),
      call({ subagent_type: "kit:builder" }),
      call({ model: "haiku" }),
      call({ effort: "max" }),
      call({ prompt: `Item: ${lower}\nModel reason: payments` }),
      call({ prompt: `Item: ${lower}\nModel: opus xhigh` }),
      call({}, { cwd: tempFolder() }),
      call({}, { cwd: inner }),
      call({}, { tool_name: "Bash" }),
    ])
      expect(hook(payload)).toBe("");
  });

  test("changes no call that it could not record", () => {
    const { hook, call, data } = onTrial();
    mkdirSync(join(data, "hooks.jsonl"));
    expect(hook(call())).toBe("");
  });

  test("keeps the last day by itself", () => {
    const { hook, call, file, run } = onTrial();
    const saved = JSON.parse(readFileSync(file, "utf8"));
    saved.trials[0].startedAt -= 30 * DAY;
    writeFileSync(file, `\uFEFF${JSON.stringify(saved, null, 1).replaceAll("\n", "\r\n")}`);
    expect(hook(call())).toBe("");
    expect(run("trial", "list", "--json").json()).toMatchObject([{ status: "stopped" }]);
  });

  test("from two places counts a run once", () => {
    const home = tempFolder();
    const plugin = join(BIN, "../../dist/claude-plugin/seatwise-hook.cjs");
    for (const payload of [start(GATE, "reviewer"), stop(GATE, "reviewer", "Done.")]) {
      const options = { env: { HOME: home }, input: JSON.stringify(payload) };
      seatwise(["hook"], options);
      execFileSync(process.execPath, [plugin], options);
    }
    expect(seatwise(["launches", "--json"], { env: { HOME: home } }).json()).toMatchObject([{ runs: 1 }]);
  });
});

describe("doctor says why a launch was left as it was", () => {
  test.each([
    ["is damaged", "{"],
    ["is damaged", '{ "format": 1, "trials": [{ "id": "t1" }] }'],
    ["is from a newer Seatwise", '{ "format": 2 }'],
  ])("the trial file %s", (fault, text) => {
    const { hook, call, file, warnings, startTrial } = onTrial();
    writeFileSync(file, text);
    expect(hook(call())).toBe("");
    expect(warnings()).toContain(fault);
    expect(startTrial().stderr).toContain(fault);
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  test("no hook, an old client and a bad payload", () => {
    const { hook, call, warnings, run, cwd } = onTrial();
    expect(warnings()).toContain("hook is not installed");
    writeFiles(cwd, { ".claude/settings.local.json": run("hook-settings", "claude").stdout });
    expect(warnings()).not.toContain("hook is not installed");
    expect(hook(call(), { AI_AGENT: "claude-code_2-1-250_harness" })).toBe("");
    expect(warnings()).toContain("version 2.1.250");
    expect(hook("{")).toBe("");
    expect(warnings()).toContain("not a JSON object");
  });

  test("another hook won, and a lost file", () => {
    const { launch, lower, warnings, file, id } = onTrial();
    launch("a1", lower, "claude-opus-5-6", "high");
    expect(warnings()).toContain("1 of 1 assigned launch did not run");
    rmSync(file);
    expect(warnings()).toContain(`Trial ${id} is missing`);
  });
});

test("assignments are no departures, travel in a share that starts no trial, and are forgotten", () => {
  const { launch, table, lower, run, id, data, file } = onTrial();
  launch("a1", table, "claude-opus-5-6", "high");
  launch("a2", lower, "claude-sonnet-5-6", "low");
  const assigned = [{ trial: { id, arm: "table" } }, { trial: { id, arm: "lower" } }];
  expect(run("launches", "--json").json()).toMatchObject(assigned);
  expect(
    run("audit", "--json")
      .json()
      .findings.map(({ kind }) => kind)
      .join(),
  ).not.toMatch(/departure|asked/);

  const [share, env] = [join(data, "mine.share"), { HOME: tempFolder() }];
  run("share", share);
  seatwise(["import", share], { env });
  expect(seatwise(["launches", "--json"], { env }).json()).toMatchObject(assigned);
  expect(seatwise(["trial", "list", "--json"], { env }).json()).toEqual([]);
  expect(seatwise(["doctor"], { env }).stdout).not.toContain(id);

  run("forget", "--project", "shop", "--yes");
  for (const path of [file, join(data, "seatwise.db")]) expect(readFileSync(path, "latin1")).not.toContain(id);
});

test("a class has one trial at a time, which stops when told or when its row changes", () => {
  const { run, startTrial, id, hook, call, cwd } = onTrial();
  expect(startTrial()).toMatchObject({ status: 2, stderr: expect.stringContaining(`${id} is running`) });
  expect(run("trial", "stop", "other").stderr).toContain(`running: ${id}`);
  expect(run("trial", "stop").status).toBe(0);
  expect(hook(call())).toBe("");
  expect(run("trial", "stop").stderr).toBe("No trial is running.\n");

  expect(startTrial().stdout).toContain(`${id}-2`);
  writeFiles(cwd, { ".claude/agents/builder.md": agentFile("builder", "model: haiku, effort: low") });
  const reasons = run("trial", "list", "--json", "--workspace", cwd)
    .json()
    .map(({ stoppedBecause }) => stoppedBecause);
  expect(reasons.sort()).toEqual(["the table's row changed", "you stopped it"]);
});

describe("run", () => {
  function clientThat(script) {
    const folder = writeFiles(tempFolder(), { claude: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, "claude"), 0o755);
    return { PATH: `${folder}${delimiter}${process.env.PATH}` };
  }

  test("with no trial passes on the arguments, the input and the exit code", () => {
    const env = clientThat('printf "%s|" "$@"; cat; exit 7');
    expect(seatwise(["run", "claude", "--help", "a b", "--", "-V", "--db"], { env, input: "in" })).toMatchObject({
      status: 7,
      stdout: "--help|a b|--|-V|--db|in",
      stderr: "",
    });
    expect(seatwise(["run", "codex"], { env: { PATH: tempFolder() } }).stderr).toContain("codex could not be started");
  });

  test("passes on a signal, and ends by it", async () => {
    const env = { ...process.env, ...clientThat("echo ready; exec sleep 60") };
    const running = spawn(process.execPath, [BIN, "run", "claude"], { env });
    await once(running.stdout, "data");
    running.kill("SIGTERM");
    expect(await once(running, "close")).toEqual([null, "SIGTERM"]);
  });
});
