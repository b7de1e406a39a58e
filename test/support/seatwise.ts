import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ADAPTERS } from "../../adapters";
import { PACKAGE_ROOT } from "../../db/package-root";
import { loadTeam } from "../../db/queries/team";
import { openStore } from "../../db/store";
import { givenRoots } from "../../ingest/find/roots";
import { ingest } from "../../ingest/ingest";
import { configWith } from "./config";

export const BIN = join(PACKAGE_ROOT, "bin/seatwise.cjs");

/** It goes when the test file ends. */
export const tempFolder = () => mkdtempSync(join(tmpdir(), "t-"));

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const rootsOf = (sources) =>
  Object.entries(sources).flatMap(([kind, paths]) => [paths].flat().map((path) => ({ kind, path })));

/** `{ claude: [dir] }` as options of the command line. */
export const sourceArgs = (sources) => rootsOf(sources).flatMap(({ kind, path }) => [`--${kind}`, path]);

/** A real ingest into a real store, in this process. With no sources they are discovered. */
export async function teamFrom(sources, { db = join(tempFolder(), "store.db"), config = {}, now = undefined } = {}) {
  const session = {
    store: openStore(db),
    scope: givenRoots(rootsOf(sources), ADAPTERS),
    config: configWith(config),
  };
  try {
    await ingest({ ...session, now });
    return loadTeam(session.store, session.scope, session.config);
  } finally {
    session.store.$client.close();
  }
}

/** Runs the built command. `json()` parses what it printed. */
export function seatwise(args, { env = {}, input = undefined, cwd = tmpdir() } = {}) {
  const options = { env: { ...process.env, ...env }, input, cwd, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  const json = () => {
    if (status !== 0) throw new Error(`seatwise exited ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { status, stdout, stderr, json };
}
