// What may be kept of a fact, a decision or a recorded event. Every text is masked unless its field is known to hold
// an id, so a new field is safe before anyone has thought about it.

import type { CommitFact, Fact } from "../model";
import { isObject, maskSecrets, shortHashOf } from "../util";

/** Ids and paths that a host, a forge or git made. Records are joined by them. */
const ID_FIELD =
  /^(?:session|agent|parent|resumes|turn|run|launch|escape|project|repo|cwd|worktrees|file|within)$|(?:[oO]rigins?|_id|Id|_path|_roots)$/;
/** A person or an agent words these, so here even what looks like an id or a commit may be a key. */
const WORDED_FIELD =
  /^(?:description|reason|title|subject|label|name|items?|id|causedFix|task|type|tier|plan|from|head|model|confidence)$|branch/i;
/** A hash, a UUID, or the id of a call or a message. */
const WHOLE_ID = /^(?:[0-9a-f-]{7,64}|(?:\w*toolu|call|msg|req|resp)_[\w-]+)$/;

export function keptText(field: string, text: string): string {
  const isId = WORDED_FIELD.test(field) ? false : ID_FIELD.test(field) || WHOLE_ID.test(text);
  return isId ? text : maskSecrets(text);
}

/** Most values are shorter than any secret with the word that names it. */
const SHORTEST_SECRET = 7;

function kept(field: string, value: unknown): unknown {
  if (typeof value === "string") return value.length < SHORTEST_SECRET ? value : keptText(field, value);
  if (Array.isArray(value)) {
    // Lists of hashes are most of a fact.
    if (value.every((member) => typeof member === "number")) return value;
    const members = value.map((member) => kept(field, member));
    return members.some((member, index) => member !== value[index]) ? members : value;
  }
  if (!isObject(value)) return value;
  let result = value;
  for (const key in value) {
    const member = kept(key, value[key]);
    if (!Object.is(member, value[key])) result = { ...result, [key]: member };
  }
  return result;
}

/** The same object where it holds no secret. */
export const withoutSecrets = <Value>(value: Value): Value => kept("", value) as Value;

/** Stands for a commit in rulings. Not its hash, so that a ruling outlives a rewrite of the history. */
export const commitDigest = (commit: CommitFact): string =>
  commit.digest ?? shortHashOf(`commit ${commit.authoredAt ?? commit.at} ${commit.subject}`);

/** The name that a fact's key may be made of. */
function nameInKey(fact: Fact): string | undefined {
  if (fact.kind === "item") return fact.id;
  return fact.kind === "sighting" && fact.via === "call" ? fact.task : undefined;
}

/** A fact and its key, as the store may hold them. */
export function keptFact<Keyed extends { key: string; fact: Fact }>(keyed: Keyed): Keyed {
  const { key, fact: whole } = keyed;
  const fact = withoutSecrets(whole);
  if (fact === whole) return keyed;
  if (fact.kind === "commit" && whole.kind === "commit") fact.digest = commitDigest(whole);
  return { ...keyed, fact, key: nameInKey(fact) === nameInKey(whole) ? key : shortHashOf(key) };
}
