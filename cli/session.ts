// What every command starts with: the config, the store, and the sources that it is limited to.
import { loadTeam } from "../db/queries/team";
import { openStore, type Store } from "../db/store";
import { loadConfig } from "../ingest/config/load";
import { defaultStorePath } from "../ingest/data-folder";
import { givenRoots } from "../ingest/given-roots";
import { ingest } from "../ingest/ingest";
import type { Config } from "../lib/config";
import { type Filter, parseFilter } from "../lib/filter";
import type { Scope } from "../lib/scope";
import type { Team } from "../lib/team";
import { type ReportingOptions, SOURCE_KINDS, type SourceOptions } from "./options";
import { progressBar } from "./terminal/progress";

export interface Session {
  store: Store;
  scope: Scope;
  config: Config;
}

export async function openSession(options: SourceOptions): Promise<Session> {
  const scope = givenRoots(SOURCE_KINDS.flatMap((kind) => (options[kind] ?? []).map((path) => ({ kind, path }))));
  const config = await loadConfig(options.config);
  return { store: openStore(options.db ?? defaultStorePath()), scope, config };
}

/** Brings the store up to date, and derives what it holds. */
export async function openTeam(options: ReportingOptions): Promise<Session & { team: Team; filter: Filter }> {
  const session = await openSession(options);
  const bar = await progressBar();
  await ingest({ ...session, onProgress: bar?.update }).finally(bar?.stop);
  const team = loadTeam(session.store, session.scope, session.config);
  return { ...session, team, filter: parseFilter(options, team) };
}
