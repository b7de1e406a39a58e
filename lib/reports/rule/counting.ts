import { endOfSecond, isPlain } from "../../derive/commits/commits";
import {
  detailsOf,
  EFFORTS,
  type Item,
  isAlias,
  isMeasured,
  isSameSetting,
  type Part,
  type Rule,
  type TableRow,
} from "../../model";
import { DAY, isWithin, type Period } from "../../util";
import type { Stint } from "../outcomes/stints";
import { isLive, isOfTier } from "./classes";
import type { LeftOutReason, Proposal } from "./proposal";
import { SETTLED_DAYS } from "./rule";

/** What the evidence of one run of the rule is held against. */
export interface Terms {
  rule: Rule;
  window: Period;
  /** Ages are taken here: the window's end, but never later than the records reach. */
  now: number;
}

const mergedAt = ({ item }: Stint) => item.merge?.at ?? item.at ?? 0;

/** An alias names no version, and an effort that the model does not accept is not the one that ran. */
function isExact(launch: Part, byModelAlone: boolean): boolean {
  const accepted: readonly string[] = detailsOf(launch.model)?.efforts ?? EFFORTS;
  if (launch.model === null || isAlias(launch.model)) return false;
  return launch.effort === null ? byModelAlone || isMeasured(launch) : accepted.includes(launch.effort);
}

/** A fast-forward has the time of the work and not that of its landing, so only other merges can tell. */
const beganAfterMerge = ({ item: { merge }, first }: Stint) =>
  merge?.commit && !isPlain(merge.commit) && (first.at ?? 0) > endOfSecond(merge.commit);

function whyLeftOut(
  stint: Stint,
  row: TableRow,
  { rule, window, now }: Terms,
  byModelAlone: boolean,
): LeftOutReason | undefined {
  const { item, first, launches } = stint;
  if (!isWithin(item.at, window)) return "outside-window";
  if (item.status !== "merged") return "not-merged";
  if (beganAfterMerge(stint)) return "after-merge";
  if (!isOfTier(stint, row)) return "unknown-tier";
  if (!launches.every((launch) => isExact(launch, byModelAlone))) return "unmeasured-setting";
  if (launches.some((launch) => launch.mixed)) return "mixed";
  if (!launches.every((launch) => isSameSetting(launch, first))) return "another-setting";
  if (rule.minAgeDays > 0 && now - mergedAt(stint) < rule.minAgeDays * DAY) return "too-young";
  if (item.escapes.some(isLive) && !stint.escapes.some(isLive)) return "escape-elsewhere";
  return undefined;
}

/** How many direct items of one session count. */
export const MOST_OF_A_SESSION = 2;

/** Small change, which must not make up the count. `items` are those that would count otherwise. */
export function findTrivial(items: readonly Item[]): Map<Item, "no-code" | "same-session"> {
  const trivial = new Map<Item, "no-code" | "same-session">();
  const given = new Map<string, number>();
  for (const item of items.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0))) {
    const session = item.direct?.sessionId;
    const before = (session && given.get(session)) || 0;
    if (item.merge?.linesAdded === 0) trivial.set(item, "no-code");
    else if (before >= MOST_OF_A_SESSION) trivial.set(item, "same-session");
    else if (session) given.set(session, before + 1);
  }
  return trivial;
}

export function sortEvidence(
  stints: Stint[],
  row: TableRow,
  terms: Terms,
  byModelAlone: boolean,
): Pick<Proposal, "counted" | "leftOut"> {
  const judged = stints.map((stint) => ({ stint, reason: whyLeftOut(stint, row, terms, byModelAlone) }));
  const trivial = findTrivial(judged.flatMap(({ stint, reason }) => (reason ? [] : stint.item)));
  const sorted = judged.map(({ stint, reason }) => ({ stint, reason: reason ?? trivial.get(stint.item) }));
  return {
    counted: sorted.flatMap(({ stint, reason }) => (reason ? [] : stint)),
    leftOut: sorted.flatMap(({ stint, reason }) => (reason ? { stint, reason } : [])),
  };
}

export const isSilentGate = ({ item, first, role }: Stint): boolean =>
  role === "gate" && !item.verdicts.some(({ launch }) => launch?.seat === first.seat);

/** Also for a merged item that does not count, since its escapes would count against the setting all the same. */
export function whyUnchecked(stint: Stint, { window }: Terms): string | null {
  const { item } = stint;
  if (!isWithin(item.at, window)) return null;
  if (item.status !== "merged") return item.heldUp ?? null;
  return isSilentGate(stint) && item.escapes.some(isLive)
    ? `${item.id} has an escape, and no verdict of this gate was found on it.`
    : item.unchecked;
}

export function measureAge(counted: Stint[], { rule, now }: Terms): Pick<Proposal, "age" | "youngUntil"> {
  const times = counted.map(mergedAt).sort((a, b) => a - b);
  const [oldest, newest, lastNeeded] = [times[0], times.at(-1), times[rule.mergedItems - 1]];
  if (oldest === undefined || newest === undefined) return { age: null, youngUntil: null };
  const daysSince = (time: number) => Math.max(0, Math.floor((now - time) / DAY));
  const settled = times.filter((time) => daysSince(time) >= SETTLED_DAYS).length;
  return {
    age: { newest: daysSince(newest), oldest: daysSince(oldest), settled },
    youngUntil: lastNeeded !== undefined && settled < rule.mergedItems ? lastNeeded + SETTLED_DAYS * DAY : null,
  };
}
