import { homedir } from "node:os";
import { sourceRows, storedSource } from "../../db/queries/sources";
import { loadDecisions, loadTeam } from "../../db/queries/team";
import { loadTombstones } from "../../db/queries/tombstones";
import { decisionId } from "../../db/schema";
import type { Store } from "../../db/store";
import { addDecisions } from "../../db/writes/add-decisions";
import { scrub } from "../../db/writes/forget";
import { type SourceReading, saveReadings, settleSummaries } from "../../db/writes/save-readings";
import { type Config, type Decision, storeResponses, unpackResponses } from "../../lib/model";
import { portableDecision } from "../../lib/share/choose";
import type { Share, SharedSource } from "../../lib/share/format";
import { projectsById } from "../../lib/share/holdings";
import { isImported, sharedLabel } from "../../lib/share/labels";
import { mergeSources, withoutForgotten } from "../../lib/share/merge";
import { groupBy, UserError } from "../../lib/util";
import { sourceTypes } from "../find/sources";
import { Collector } from "../read/collector";
import { restoreTombstones } from "./forget";

export interface Imported {
  /** How many sources and decisions added something. */
  sources: number;
  decisions: number;
  /** The file holds work that was forgotten here. */
  hasForgotten: boolean;
  /** The file says that work was forgotten in another store, and that was not obeyed here. */
  forgetsElsewhere?: true;
}

function toReading({ machine, kind, reader, label, skippedLines, facts, responses }: SharedSource): SourceReading {
  const output = new Collector();
  for (const { key, fact, sharedAt } of facts) output.fact(key, fact, sharedAt);
  for (const response of unpackResponses(responses)) output.response(response);
  const unread = { projectFolder: null, signature: null, previousSignature: null, progress: null, problems: [] };
  const source = { machine, kind, reader, path: label, skippedLines, replacesAll: true };
  return { ...source, ...unread, responses: storeResponses([]), ...output.collected() };
}

function addSources(store: Store, given: SharedSource[]): number {
  const rows = groupBy(sourceRows(store), (row) => `${row.machine} ${row.reader} ${sharedLabel(row)}`);
  let news = 0;
  for (const [identity, versions] of groupBy(given, ({ machine, reader, label }) => `${machine} ${reader} ${label}`)) {
    const [row, ...others] = rows.get(identity) ?? [];
    // The file that it was made from is here already, as in one's own backup.
    if (row && ![row, ...others].every(isImported)) continue;
    const known = row && storedSource(store, row);
    const { merged, isChanged, isNews } = mergeSources(known, versions);
    if (isChanged) saveReadings(store, [toReading(merged)], merged.readAt);
    if (isNews) news++;
  }
  return news;
}

/** One's own decisions come back in their portable form, and are no news. */
function newDecisions(store: Store, given: Decision[], config: Config): Decision[] {
  const projects = projectsById(loadTeam(store, null, config));
  const portableId = (decision: Decision) =>
    decisionId(portableDecision(decision, projects.get(decision.project), homedir()));
  const known = new Set(loadDecisions(store).map(portableId));
  return given.filter((decision) => !known.has(portableId(decision)));
}

/** One transaction: all of the file is added, or none of it. `isOwn`: the user says that it is their backup. */
export function importShare(store: Store, given: Share, config: Config, { isOwn = false } = {}): Imported {
  const kinds = ["repo", ...sourceTypes(config).map(({ kind }) => kind)];
  const unknown = given.sources.find(({ kind }) => !kinds.includes(kind))?.kind;
  if (unknown) throw new UserError(`The file holds records of an unknown host, ${unknown}. Nothing was imported.`, 1);
  const add = store.$client.transaction((): Imported => {
    const forgetsElsewhere = restoreTombstones(store, config, given, isOwn) > 0 || undefined;
    const share = withoutForgotten(given, loadTombstones(store), config);
    const decisions = newDecisions(store, share.decisions, config);
    const sources = addSources(store, share.sources);
    if (decisions.length) addDecisions(store, decisions);
    settleSummaries(store);
    return { sources, decisions: decisions.length, hasForgotten: share !== given, forgetsElsewhere };
  });
  // The file may be deleted as soon as this returns.
  store.$client.pragma("synchronous = full");
  const imported = add.immediate();
  scrub(store);
  return imported;
}
