// Loads the facts and decisions in scope, and derives the team from them.

import { deriveTeam } from "../../lib/derive/team";
import {
  type Config,
  type Decision,
  type Evidence,
  type Fact,
  isFromRoot,
  type Packed,
  type Problem,
  type Scope,
  type Source,
  type SourceKind,
  type Team,
  unpackResponses,
  unpackSums,
} from "../../lib/model";
import { compareText } from "../../lib/util";
import { decisions } from "../schema";
import { readStatus, type Store } from "../store";
import { knownRoots } from "./sources";
import { staleSummaries } from "./stale-summaries";

export const storedDecisions = (store: Store): (typeof decisions.$inferSelect)[] =>
  store.select().from(decisions).orderBy(decisions.id).all();

/** Oldest first. */
export const loadDecisions = (store: Store): Decision[] =>
  storedDecisions(store)
    .map(({ body }) => body)
    .sort((a, b) => a.at - b.at);

type Row = [
  id: number,
  machine: string,
  kind: SourceKind,
  reader: string,
  path: string,
  projectFolder: string | null,
  readAt: number,
  skippedLines: number,
  problems: string | null,
  content: string,
];

// SQLite joins each source's facts into one text, since one `JSON.parse` is far cheaper than a row for each.
const SOURCES = `
  select id, machine, kind, reader, path, place, read_at, skipped_lines, problems,
    (select '[' || coalesce(summary, 'null') || ',' || json_group_array(key) || ',[' || coalesce(group_concat(body), '') || ']]'
     from facts where facts.source_id = id)
  from sources left join summaries on summaries.source_id = id`;

/**
 * Where several machines read one record, as after a restore, its damaged lines stay on the copy that has most.
 * Copies are known by a launch that both hold, since a share file has no paths.
 */
function countDamageOnce(sources: Source[]): void {
  const countedOn = new Map<string, string>();
  const damaged = sources.filter(({ skippedLines }) => skippedLines > 0);
  for (const source of damaged.sort(
    (a, b) => b.skippedLines - a.skippedLines || b.problems.length - a.problems.length,
  )) {
    const { machine, facts, factKeys } = source;
    const launches = facts.flatMap((fact, index) => (fact.kind === "sighting" ? `${fact.via} ${factKeys[index]}` : []));
    if (launches.some((launch) => (countedOn.get(launch) ?? machine) !== machine)) source.skippedLines = 0;
    else for (const launch of launches) countedOn.set(launch, machine);
  }
}

function load(store: Store, scope: Scope): Evidence {
  const { machine: own, unsettled } = readStatus(store);
  const roots = knownRoots(store).filter(
    (root) => !scope || scope.some(({ kind, path }) => kind === root.kind && path === root.path),
  );
  // During an ingest, or after one was killed, stored sums may count a response twice.
  const fresher = new Map((unsettled ? staleSummaries(store) : []).map(({ sourceId, summary }) => [sourceId, summary]));
  const sources: Source[] = [];
  for (const row of store.$client.prepare(SOURCES).raw().iterate() as Iterable<Row>) {
    const [id, machine, kind, reader, path, projectFolder, readAt, skippedLines, problems, content] = row;
    if (scope && !(machine === own && roots.some((root) => isFromRoot({ kind, path, projectFolder }, root)))) continue;
    const [stored, factKeys, facts] = JSON.parse(content) as [Packed | null, string[], Fact[]];
    const summary = fresher.has(id) ? (JSON.parse(fresher.get(id) ?? "") as Packed) : stored;
    sources.push({
      id,
      machine,
      kind,
      reader,
      path,
      projectFolder,
      readAt,
      skippedLines,
      problems: problems ? (JSON.parse(problems) as Problem[]) : [],
      facts,
      factKeys,
      usage: summary ? unpackSums(summary) : [],
      shared: summary ? unpackResponses(summary) : [],
    });
  }
  // No result may depend on the order in which files arrived.
  sources.sort((a, b) => compareText(a.path, b.path) || compareText(a.machine, b.machine));
  countDamageOnce(sources);
  return { machine: own, roots, sources, decisions: loadDecisions(store), now: Date.now() };
}

/** One consistent view, whatever is being written meanwhile. */
export const loadEvidence = (store: Store, scope: Scope): Evidence => store.$client.transaction(load)(store, scope);

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);

/** The same facts under the decisions that the store holds now. It spares loading them again. */
export const withNewDecisions = (store: Store, { machine, roots, sources, config }: Team): Team =>
  deriveTeam({ machine, roots, sources, decisions: loadDecisions(store), now: Date.now() }, config);
