// Every command, page and export, on a current store.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { EXPORT_FORMATS } from "../lib/export/export";
import { listOf, objectOf } from "../lib/util";
import { enter } from "../scripts/enter";
import { type Input, storeIn } from "./against-peer";
import { seatwise, start, timed } from "./measure";
import { Results } from "./results";

const FORMATS = Object.keys(EXPORT_FORMATS);
const PAGES = ["/", "/compare", "/proposals", "/escapes", "/items", "/launches", "/routing", "/sources"];
const DOWNLOADS = ["retro", "items", "launches", "escapes", ...FORMATS.map((format) => `proposals?format=${format}`)];
/** The watcher's delay and one small ingest, with room to spare. */
const SETTLE_MILLISECONDS = 3000;

function optionsOf({ sources }: Input, home: string): string[] {
  return ["--db", storeIn(home), ...(Object.values(sources).at(-1) ?? [])];
}

export async function timeCommands(input: Input, home: string, rounds: number): Promise<void> {
  const results = new Results();
  const run = (args: string[]) => timed(seatwise(home, [...args, ...optionsOf(input, home)]));
  const merged = listOf(JSON.parse((await run(["items", "--json"])).output))
    .map(objectOf)
    .find(({ status }) => status === "merged");
  const exports = FORMATS.map((format) => ["export", "--format", format]);
  const commands = [["report"], ["launches", "--json"], ["items", "--json"], ["retro"], ["audit"], ["doctor"]];
  for (let round = 0; round < rounds; round++) {
    for (const action of merged ? ["record", "undo"] : []) {
      results.add("escape", (await run(["escape", action, String(merged?.id), "--reason", "Timing"])).milliseconds);
    }
    for (const args of [...commands, ...exports]) {
      results.add(`${args.join(" ")}, after a change`, (await run(args)).milliseconds);
      results.add(`${args.join(" ")}, again`, (await run(args)).milliseconds);
    }
    results.add("share", (await run(["share", join(home, `${round}.share`)])).milliseconds);
  }
  results.print("Command", "ms");
}

async function timeOf(dashboard: Awaited<ReturnType<typeof enter>>, path: string): Promise<number> {
  const began = performance.now();
  const response = await dashboard.fetch(path);
  await response.arrayBuffer();
  if (response.status >= 500 || response.status === 403) throw new Error(`${path} answered ${response.status}.`);
  return performance.now() - began;
}

export async function timePages(input: Input, home: string, rounds: number): Promise<void> {
  const [steady, fresh] = [new Results(), new Results()];
  const began = performance.now();
  const server = start(seatwise(home, ["serve", "--no-open", "--port", "0", ...optionsOf(input, home)]));
  try {
    const address = /http:\S+/.exec(String((await once(server.stdout, "data"))[0]))?.[0] ?? "";
    const dashboard = await enter(address);
    await timeOf(dashboard, "/");
    steady.add("`serve` to its first page", performance.now() - began);
    const paths = [...PAGES, ...DOWNLOADS.map((name) => `/download/${name}`)];
    for (let round = 0; round < rounds; round++)
      for (const path of paths) steady.add(path, await timeOf(dashboard, path));
    for (const path of input.grow ? PAGES : []) {
      input.grow?.();
      await setTimeout(SETTLE_MILLISECONDS);
      fresh.add(path, await timeOf(dashboard, path));
    }
  } finally {
    server.kill();
  }
  steady.print("Full response", "ms");
  fresh.print("First response after new records", "ms");
}
