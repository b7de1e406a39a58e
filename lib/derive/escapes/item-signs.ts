// What later items say against the merged ones.

import type { SettledItem } from "../../model/item";
import { nameKey } from "../../text/mentions";
import { addTo } from "../../util/collections";
import { ESCAPE_WINDOW, laterItemEvidence, type Sign, type SignOnItem } from "./sign";

function signFrom(kind: Sign["kind"], later: SettledItem, summary: string): Sign {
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
    if (repaired) yield [repaired, signFrom("named-fix", later, `The task ${later.id} repairs it.`)];

    const { names = [], prs = [] } = later.facts.findLast((fact) => fact.why)?.why ?? {};
    const inSameRepo = (item: SettledItem) => !item.repo || !later.repo || item.repo === later.repo;
    const named = [
      ...names.flatMap((name) => byName.get(name) ?? []),
      ...prs.flatMap((pr) => byPullRequest.get(pr) ?? []).filter(inSameRepo),
    ];
    for (const item of named.filter((one) => one !== later && isFollowUp(later, one))) {
      yield [
        item,
        signFrom("follow-up", later, `${later.id} was added after the merge, and its reason names this item.`),
      ];
    }
  }
}
