// Runs each real client against the mock, and compares what Seatwise finds with what was served. Start it with run.sh.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { totalOf } from "../../lib/model";
import { sumBy } from "../../lib/util";
import { claude } from "./claude";
import { type Client, ITEM } from "./client";
import { codex } from "./codex";
import { type Served, startMock } from "./mock";

type Launch = Served & { agentId: string; seat: string; model: string; effort: string; item: string; runs: number };

const SEATWISE = resolve(import.meta.dirname, "../../bin/seatwise.cjs");
const folder = resolve(process.argv[2] ?? "");

function expect(what: string, found: unknown, right: unknown): void {
  const isRight = isDeepStrictEqual(found, right);
  console.log(`  ${isRight ? "ok   " : "WRONG"} ${what}: ${JSON.stringify(found)}`);
  if (isRight) return;
  console.log(`        expected ${JSON.stringify(right)}`);
  process.exitCode = 1;
}

async function check(client: Client): Promise<void> {
  const home = mkdtempSync(join(folder, `${client.name}-home-`));
  const project = join(home, "shop");
  const { address, served, server } = await startMock(client.api);
  const env = { PATH: process.env.PATH, HOME: home, ...client.environment(address) } as unknown as NodeJS.ProcessEnv;
  const run = async (program: string, ...args: string[]) => {
    const running = promisify(execFile)(program, args, { cwd: project, env, timeout: 240_000 });
    running.child.stdin?.end();
    return (await running).stdout;
  };
  const seatwise = async (...args: string[]) => JSON.parse(await run(process.execPath, SEATWISE, ...args));

  mkdirSync(project);
  await run("git", "init", "--initial-branch=main");
  const hooks = await seatwise("hook-settings", client.name);
  for (const [path, content] of Object.entries(client.files({ address, project, hooks }))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  }
  const program = join(folder, "node_modules/.bin", client.name);
  console.log((await run(program, "--version")).trim());
  await run(program, ...client.arguments).finally(() => server.close());

  // With no options, as a user runs it.
  const launches: Launch[] = await seatwise("launches", "--json");
  expect("seats", launches.map(({ seat }) => seat).sort(), ["builder", "reviewer", "session"]);
  for (const { agentId, seat, model, effort, requests, tokens } of launches) {
    expect(`${seat} on ${model} ${effort}`, { requests, tokens }, served.get(agentId));
  }
  const { totals } = await seatwise("report", "--json");
  const allServed = sumBy(served.values(), ({ tokens }) => totalOf(tokens));
  expect("all tokens and skipped lines", [totalOf(totals.tokens), totals.skippedLines], [allServed, 0]);

  const log = join(home, ".local/share/seatwise/hooks.jsonl");
  for (const [name, sources] of Object.entries({ "all records": [], "the recorder alone": ["--hooks", log] })) {
    const agents: Launch[] = await seatwise("launches", "--json", ...sources);
    const runs = agents.filter(({ seat }) => seat !== "session").map(({ seat, runs }) => `${seat} ${runs}`);
    expect(`runs, from ${name}`, runs.sort(), ["builder 2", "reviewer 2"]);
    const items: { id: string; fixRounds: number }[] = await seatwise("items", "--json", ...sources);
    expect(`fix rounds, from ${name}`, items.find(({ id }) => id === ITEM)?.fixRounds, 1);
  }
}

for (const client of [claude, codex]) await check(client);
