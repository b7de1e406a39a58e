import type { Item, Launch, Round, Verdict } from "../../model/team";
import { isSameHead } from "../../text/fields";
import { isBeforeMerge } from "../merges/merges";

/** When a builder took the work up. A session has no runs, so its edits count. */
export function startsOf(launch: Launch): number[] {
  if (launch.seat !== "session") return launch.runs.length ? launch.runs.map((run) => run.order) : [launch.order];
  return launch.work.flatMap(({ did, at = 0, end = at }) => (did === "edit" ? [at, end] : []));
}

function roundOf(fix: Verdict, rounds: Round[], builds: () => number[]): Round | undefined {
  const { head, iteration } = fix;
  if (iteration !== undefined) return rounds.find(({ verdicts }) => verdicts[0]?.iteration === iteration);
  const onHead = head && rounds.find((round) => round.head && isSameHead(round.head, head));
  const last = rounds.at(-1);
  if (onHead || !last || (head && last.head)) return onHead || undefined;
  const since = last.verdicts.at(-1)?.order ?? 0;
  return builds().some((order) => order > since && order <= fix.order) ? undefined : last;
}

/** Each head that drew a FIX before the merge. Where heads are unknown, only a builder's run starts a new one. */
export function roundsOf(item: Item): Round[] {
  const builds = () => item.launches.filter((launch) => launch.role === "builder").flatMap(startsOf);
  const rounds: Round[] = [];
  for (const fix of item.verdicts) {
    if (fix.verdict !== "FIX" || !isBeforeMerge(item, fix)) continue;
    const round = roundOf(fix, rounds, builds);
    if (!round) rounds.push({ head: fix.head, verdicts: [fix] });
    else {
      round.verdicts.push(fix);
      round.head ??= fix.head;
    }
  }
  return rounds;
}
