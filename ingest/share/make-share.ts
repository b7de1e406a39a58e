import { homedir } from "node:os";
import { loadDecisions } from "../../db/queries/decisions";
import { type SourceRow, sourceRows, storedSource } from "../../db/queries/stored-sources";
import { loadTeam } from "../../db/queries/team";
import type { Store } from "../../db/store";
import type { Config, Fact, FilterInput, Scope } from "../../lib/model";
import { pack, parseFilter, unpackResponses } from "../../lib/model";
import { chooseShare } from "../../lib/share/choose";
import { isImported } from "../../lib/share/copies";
import { FORMAT, record, type SharedSource, type ShareRecord, VERSION } from "../../lib/share/format";
import type { Selection } from "../../lib/share/selection";
import { messageOf } from "../../lib/util";
import { parseLine } from "./read-share";

export interface Shared {
  text: string;
  selection: Selection;
  decisions: number;
  /** Sources that import would refuse, with why. One of them must not make the whole backup useless. */
  leftOut: { path: string; reason: string }[];
}

function sharedSource(store: Store, row: SourceRow, facts: Map<string, Fact>, now: number): SharedSource {
  const stored = storedSource(store, row);
  const firstShared = new Map(isImported(row) ? stored.facts.map(({ key, sharedAt }) => [key, sharedAt]) : []);
  return {
    ...stored,
    facts: [...facts].map(([key, fact]) => ({ key, sharedAt: firstShared.get(key) ?? now, fact })),
    responses: pack(unpackResponses(stored.responses).filter(({ producer }) => facts.has(producer.actor))),
  };
}

/** As import will read it, so only the fields that the format names are written. */
const lineOf = (one: ShareRecord) => JSON.stringify(parseLine({ number: 0, text: JSON.stringify(one) }, record));

function collect(
  { store, scope, config }: { store: Store; scope: Scope; config: Config },
  input: FilterInput,
  now: number,
): Shared {
  const team = loadTeam(store, scope, config);
  const filter = parseFilter(input, team);
  const decided = loadDecisions(store);
  const { selection, facts, decisions } = chooseShare(team, decided, filter, homedir());
  const rows = new Map(sourceRows(store).map((row) => [row.id, row]));
  const lines = decisions.map((decision) => lineOf({ type: "decision", decision }));
  const leftOut: Shared["leftOut"] = [];
  for (const [source, chosen] of facts) {
    const isOnlyDamage = source.skippedLines > 0 && !filter.project && !filter.period;
    if (!chosen.size && !isOnlyDamage) continue;
    const shared = sharedSource(store, rows.get(source.id) as SourceRow, chosen, now);
    try {
      lines.push(lineOf(shared));
    } catch (error) {
      leftOut.push({ path: source.path, reason: messageOf(error) });
    }
  }
  const header = JSON.stringify({ format: FORMAT, version: VERSION, records: lines.length });
  return { text: `${[header, ...lines].join("\n")}\n`, selection, decisions: decisions.length, leftOut };
}

/** One consistent view of the store, whatever is being written meanwhile. */
export const makeShare: typeof collect = (session, input, now) =>
  session.store.$client.transaction(collect)(session, input, now);
