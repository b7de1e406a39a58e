import type { SettledItem, Verdict } from "../../model/item";
import type { Launch } from "../../model/launch";
import { startsOf } from "../../model/launch";
import { isSameHead } from "../../text/fields";
import { isBeforeMerge } from "../merges/merges";
import { type Sign, verdictId } from "./sign";

function signFrom(kind: Sign["kind"], verdict: Verdict, when: string): Sign {
  const head = verdict.head ? ` on ${verdict.head.slice(0, 7)}` : "";
  const summary = `${verdict.seat ?? "A gate"} said FIX${head} ${when}.`;
  return { kind, ids: [verdictId(verdict)], at: verdict.at, verdict, summary };
}

/** A ledger writes no row for a resume, so there only a later stop shows one. A session's end shows nothing. */
function builtAfter(launch: Launch, { order }: Verdict): boolean {
  const stop = launch.seat === "session" ? 0 : (launch.end ?? 0);
  return launch.role === "builder" && (stop > order || startsOf(launch).some((start) => start > order));
}

function unresolvedFixes({ verdicts, launches }: SettledItem): Verdict[] {
  const lastHead = verdicts.at(-1)?.head;
  const isLifted = (fix: Verdict, index: number) =>
    verdicts.slice(index + 1).some((later) => later.verdict === "PASS" && later.seat === fix.seat);
  return verdicts.filter(
    (verdict, index) =>
      verdict.verdict === "FIX" &&
      (!verdict.head || !lastHead || isSameHead(verdict.head, lastHead)) &&
      !isLifted(verdict, index) &&
      !launches.some((launch) => builtAfter(launch, verdict)),
  );
}

/** What a merged item's own reviews say against it. */
export function findVerdictSigns(item: SettledItem): Sign[] {
  if (!item.merge?.commit) {
    return unresolvedFixes(item).map((fix) => signFrom("unresolved-fix", fix, "and never lifted it"));
  }
  return item.verdicts
    .filter((verdict) => verdict.verdict === "FIX" && !isBeforeMerge(item, item.merge, verdict))
    .map((fix) => signFrom("late-fix", fix, "after the merge"));
}
