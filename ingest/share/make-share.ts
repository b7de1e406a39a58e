import {
  closeSync,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { type SourceRow, sourceRows, storedSource } from "../../db/queries/sources";
import { loadDecisions, loadTeam } from "../../db/queries/team";
import { loadTombstones } from "../../db/queries/tombstones";
import type { Store } from "../../db/store";
import {
  type Config,
  type Fact,
  type FilterInput,
  isInSpans,
  pack,
  parseFilter,
  type Response,
  type Scope,
  unpackResponses,
} from "../../lib/model";
import { chooseShare } from "../../lib/share/choose";
import { FORMAT, record, type SharedSource, type ShareRecord, VERSION } from "../../lib/share/format";
import { isImported } from "../../lib/share/labels";
import type { Selection } from "../../lib/share/selection";
import { coversIds } from "../../lib/share/tombstone";
import { gapsOfFact } from "../../lib/share/trim";
import { codeOf, messageOf, UserError } from "../../lib/util";
import { LARGEST_DOCUMENT, tooLarge } from "../read/limits";
import { sealOf } from "./forget";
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
  const gaps = new Map([...facts].map(([key, fact]) => [key, gapsOfFact(fact)]));
  const isShared = ({ producer: { actor }, at }: Response) => facts.has(actor) && !isInSpans(gaps.get(actor) ?? [], at);
  return {
    ...stored,
    // A history vouches as of its share, however long its repository has been quiet.
    readAt: row.kind === "repo" && !isImported(row) ? now : stored.readAt,
    facts: [...facts].map(([key, fact]) => ({ key, sharedAt: firstShared.get(key) ?? now, fact })),
    responses: pack(unpackResponses(stored.responses).filter(isShared)),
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
  for (const tombstone of loadTombstones(store)) {
    if (filter.project && !coversIds(tombstone, filter.project.aliases)) continue;
    lines.push(lineOf({ type: "forgotten", seal: sealOf(store, tombstone), tombstone }));
  }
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

function mayReplace(path: string): boolean {
  const stats = statSync(path);
  if (!stats.isFile()) return false;
  const [start, file] = [Buffer.alloc(64), openSync(path, "r")];
  readSync(file, start);
  closeSync(file);
  return stats.size === 0 || start.includes(FORMAT);
}

/** An earlier backup is replaced only by a whole new one, and no other file ever is. */
export function saveShare(given: string, text: string): void {
  if (Buffer.byteLength(text) > LARGEST_DOCUMENT) {
    throw new UserError(
      `${tooLarge("share file", LARGEST_DOCUMENT)} Write it in parts, with --project, --since or --until.`,
    );
  }
  const exists = existsSync(given);
  if (exists && !mayReplace(given))
    throw new UserError(`${given} is not a share file, so it was left as it is: choose another name.`);
  const path = exists ? realpathSync(given) : given;
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new UserError(`${given} could not be written (${codeOf(error)}).`, 1);
  }
}
