// What every command starts with: the config, the store, and the sources that it is limited to.

import { ADAPTERS } from "../adapters";
import { loadTeam } from "../db/queries/team";
import { openStore } from "../db/store";
import { defaultStorePath } from "../ingest/config/folders";
import { loadUserConfig } from "../ingest/config/load";
import { givenRoots } from "../ingest/find/given-roots";
import type { Session } from "../ingest/ingest";
import { ingest } from "../ingest/ingest";
import type { Filter, FilterInput, Team } from "../lib/model";
import { parseFilter, withAdapters } from "../lib/model";
import { tuneForOneShot } from "./one-shot";
import { namedSources, type ReportingOptions, type SourceOptions } from "./options";
import { progressBar } from "./terminal/progress";

export async function openSession(options: SourceOptions): Promise<Session> {
  const scope = givenRoots(namedSources(options), ADAPTERS);
  const config = withAdapters(ADAPTERS, await loadUserConfig(options.config));
  return { store: openStore(options.db ?? defaultStorePath()), scope, config };
}

/** With the store brought up to date. */
export async function currentSession(options: SourceOptions): Promise<Session> {
  tuneForOneShot();
  const session = await openSession(options);
  const bar = await progressBar();
  await ingest({ ...session, onProgress: bar?.update }).finally(bar?.stop);
  return session;
}

export function teamOf({ store, scope, config }: Session, options: FilterInput): { team: Team; filter: Filter } {
  const team = loadTeam(store, scope, config);
  return { team, filter: parseFilter(options, team) };
}

export async function openTeam(options: ReportingOptions): Promise<Session & { team: Team; filter: Filter }> {
  const session = await currentSession(options);
  return { ...session, ...teamOf(session, options) };
}
