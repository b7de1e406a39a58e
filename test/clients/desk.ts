// A developer's machine: a home, a repository, and the real clients, whose vendor is a mock on loopback.
import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { claude, claudeApi } from "../../bench/real-clients/claude";
import { callTool, codex, codexApi, codexConfig, say } from "../../bench/real-clients/codex";
import { startMock } from "../../bench/real-clients/mock";
import { BIN, tempFolder, writeFiles } from "../support/seatwise";

if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("Start these tests with `npm run test:clients`.");

const INSTALLED = join(process.env.SEATWISE_TEST_CLIENTS ?? "", "node_modules");
const PROGRAMS = {
  claude: join(INSTALLED, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  codex: join(INSTALLED, "@openai/codex/bin/codex.js"),
};

export class Desk {
  home = tempFolder();
  project = join(this.home, "shop");
  #programs = tempFolder();
  #environment = { PATH: `${this.#programs}${delimiter}${process.env.PATH}`, HOME: this.home, TZ: "UTC" };

  static async open(files = {}) {
    const desk = new Desk();
    for (const [name, path] of Object.entries(PROGRAMS)) symlinkSync(path, join(desk.#programs, name));
    writeFiles(desk.home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
    await desk.commit("Start", { "README.md": "", ...files });
    return desk;
  }

  async run(command, environment = {}) {
    const [program, ...args] = command[0] === "seatwise" ? [process.execPath, BIN, ...command.slice(1)] : command;
    const running = promisify(execFile)(program, args, {
      cwd: this.project,
      env: { ...this.#environment, ...environment },
    });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  seatwise = (...args) => this.run(["seatwise", ...args]);
  json = async (...args) => JSON.parse(await this.seatwise(...args, "--json"));

  async commit(message, files) {
    writeFiles(this.project, files);
    await this.run(["sh", "-c", 'git init -q -b main && git add -A && git commit -q -m "$0"', message]);
  }

  /** The setting that the vendor was first asked for: by the session, and then by each subagent. */
  async #serve(api, read, start) {
    const asked = new Map();
    const events = (request, headers) => {
      const agent = api.agentOf(headers);
      if (!asked.has(agent)) asked.set(agent, read(JSON.parse(request.body)));
      return api.events(request, headers);
    };
    const { address, server } = await startMock({ ...api, events }, 0);
    await start(address).finally(() => server.close());
    const [session, ...agents] = asked.values();
    return { session, agents };
  }

  /** The session makes `calls` one after another. */
  claude(calls = [], command = ["claude", "-p", "Go."]) {
    const waiting = calls.map((call) => ({
      name: "Agent",
      input: { description: "Work", prompt: "Work.", run_in_background: false, ...call },
    }));
    return this.#serve(
      claudeApi((_, agent) => (!agent && waiting.shift()) || "Done."),
      (body) => `${body.model} ${body.output_config?.effort}`,
      (address) => this.run([...command, "--permission-mode", "default"], claude.environment(address)),
    );
  }

  codex(calls = [], command = ["codex", "exec", "Go."]) {
    const waiting = calls.flatMap((call, index) => [
      callTool("spawn_agent", { task_name: `task_${index}`, fork_turns: "none", message: "Work.", ...call }),
      callTool("wait_agent", { timeout_ms: 20_000 }),
    ]);
    let session: unknown;
    const reply = (_, thread) => {
      session ??= thread;
      return (thread === session && waiting.shift()) || say("Done.");
    };
    return this.#serve(
      codexApi(reply),
      (body) => `${body.model} ${body.reasoning?.effort}`,
      (address) => {
        writeFiles(this.home, { ".codex/config.toml": codexConfig(address, this.project) });
        return this.run(command, codex.environment(address));
      },
    );
  }
}
