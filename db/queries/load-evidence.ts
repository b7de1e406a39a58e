import type { Evidence, Fact, Packed, Problem, Scope, Source, SourceKind } from "../../lib/model";
import { isFromRoot, unpackResponses, unpackSums } from "../../lib/model";
import { countDamageOnce } from "../../lib/share/copies";
import { compareText } from "../../lib/util";
import { roots as rootsTable } from "../schema";
import { readStatus, type Store } from "../store";
import { loadDecisions } from "./decisions";
import { staleSummaries } from "./stale-summaries";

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

function load(store: Store, scope: Scope): Evidence {
  const { machine: own, unsettled } = readStatus(store);
  const roots = store
    .select()
    .from(rootsTable)
    .all()
    .filter((root) => !scope || scope.some(({ kind, path }) => kind === root.kind && path === root.path));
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
  return { machine: own, roots, sources, decisions: loadDecisions(store) };
}

/** One consistent view, whatever is being written meanwhile. */
export const loadEvidence = (store: Store, scope: Scope): Evidence => store.$client.transaction(load)(store, scope);
