// What later items, and a merged item's own reviews, say against it.

import { type Part, type SettledItem, type Verdict, workStarts } from "../../model";
import { isSameHead } from "../../text/fields";
import { nameKey } from "../../text/mentions";
import { addTo } from "../../util";
import { isBeforeMerge } from "../merges/merges";
import { ESCAPE_WINDOW, laterItemEvidence, type Sign, type SignOnItem, verdictId } from "./sign";

function signFromItem(kind: Sign["kind"], later: SettledItem, summary: string): Sign {
  const [at, commit] = [later.addedAt ?? later.merge?.at ?? null, later.merge?.commit ?? undefined];
  return { kind, ids: laterItemEvidence(later), at, laterItemId: later.id, commit, summary };
}

/** The task `12.2.fix` repairs `12.2`, and `12.2.fix2` repairs `12.2.fix`. */
function repairedBy(id: string): string | undefined {
  const [, task, count] = /^(.+)\.fix(\d{0,3})$/i.exec(id) ?? [];
  const previous = Number(count || 1) - 1;
  return task && (previous > 0 ? `${task}.fix${previous > 1 ? previous : ""}` : task);
}

function isFollowUp(later: SettledItem, { merge }: SettledItem): boolean {
  if (later.addedAt === null || !merge?.at) return false;
  const landed = later.merge?.commit;
  const landsItAgain =
    landed?.reverts?.restores || (landed?.title !== undefined && landed.title === merge.commit?.title);
  return later.addedAt >= merge.at && later.addedAt - merge.at <= ESCAPE_WINDOW && !landsItAgain;
}

export function* findItemSigns(merged: SettledItem[], items: readonly SettledItem[]): Generator<SignOnItem> {
  const byName = new Map(merged.map((item) => [nameKey(item.id), item]));
  const byPullRequest = new Map<number, SettledItem[]>();
  for (const item of merged) {
    for (const { number } of item.prs) addTo(byPullRequest, number, item);
    if (item.merge?.commit?.pr) addTo(byPullRequest, item.merge.commit.pr, item);
  }
  for (const later of items) {
    const task = repairedBy(later.id);
    const repaired = task && byName.get(nameKey(task));
    if (repaired) yield [repaired, signFromItem("named-fix", later, `The task ${later.id} repairs it.`)];

    const { names = [], prs = [] } = later.facts.findLast((fact) => fact.why)?.why ?? {};
    const inSameRepo = (item: SettledItem) => !item.repo || !later.repo || item.repo === later.repo;
    const named = [
      ...names.flatMap((name) => byName.get(name) ?? []),
      ...prs.flatMap((pr) => byPullRequest.get(pr) ?? []).filter(inSameRepo),
    ];
    for (const item of named.filter((one) => one !== later && isFollowUp(later, one))) {
      yield [
        item,
        signFromItem("follow-up", later, `${later.id} was added after the merge, and its reason names this item.`),
      ];
    }
  }
}

function signFromVerdict(kind: Sign["kind"], verdict: Verdict, when: string): Sign {
  const head = verdict.head ? ` on ${verdict.head.slice(0, 7)}` : "";
  const summary = `${verdict.seat ?? "A gate"} said FIX${head} ${when}.`;
  return { kind, ids: [verdictId(verdict)], at: verdict.at, verdict, summary };
}

/** A ledger writes no row for a resume, so there only a later stop shows one. A session's end shows nothing. */
function builtAfter(launch: Part, { order }: Verdict): boolean {
  const stop = launch.isSession ? 0 : (launch.end ?? 0);
  return launch.role === "builder" && (stop > order || workStarts(launch).some((start) => start > order));
}

function unresolvedFixes({ verdicts, parts }: SettledItem): Verdict[] {
  const lastHead = verdicts.at(-1)?.head;
  const isLifted = (fix: Verdict, index: number) =>
    verdicts.slice(index + 1).some((later) => later.verdict === "PASS" && later.seat === fix.seat);
  return verdicts.filter(
    (verdict, index) =>
      verdict.verdict === "FIX" &&
      (!verdict.head || !lastHead || isSameHead(verdict.head, lastHead)) &&
      !isLifted(verdict, index) &&
      !parts.some((launch) => builtAfter(launch, verdict)),
  );
}

/** What a merged item's own reviews say against it. */
export function findVerdictSigns(item: SettledItem): Sign[] {
  if (!item.merge?.commit) {
    return unresolvedFixes(item).map((fix) => signFromVerdict("unresolved-fix", fix, "and never lifted it"));
  }
  return item.verdicts
    .filter((verdict) => verdict.verdict === "FIX" && !isBeforeMerge(item, item.merge, verdict))
    .map((fix) => signFromVerdict("late-fix", fix, "after the merge"));
}
