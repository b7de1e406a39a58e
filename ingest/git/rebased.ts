// A rebase of the default branch renews its commits' times, so an item and its revert would seem to have landed
// together. The ref logs still lead to the commits as they first landed.

import { likenessOf } from "../../lib/derive/projects/clones";
import type { CommitFact } from "../../lib/model";
import { groupBy, unique } from "../../lib/util";
import { type DefaultBranch, Layout } from "./layout";
import type { Repository } from "./locate";
import { readLog } from "./log";
import { tipsOf } from "./reflogs";
import { succeeds } from "./run";

/** The commits, each with the hashes that it had on the branch before, and the time at which it first landed. */
export async function withFirstLandings(
  repository: Repository,
  branch: DefaultBranch,
  tip: string,
  commits: CommitFact[],
): Promise<CommitFact[]> {
  const held = new Set(commits.map(({ sha }) => sha));
  const since = commits.reduce((first, { at, authoredAt = at }) => Math.min(first, authoredAt), Infinity);
  const formerTips = tipsOf(repository, branch.name, since).filter((sha) => !held.has(sha));
  if (!formerTips.length) return commits;

  let former: CommitFact[] = [];
  // Git may have pruned them since.
  await succeeds(
    readLog(repository, formerTips, tip, []).then((log) => {
      const layout = new Layout(log, branch);
      for (const sha of formerTips) layout.extendTo(sha);
      former = layout.commits;
    }),
  );
  const times = new Map(former.map(({ sha, at }) => [sha, at]));
  const alike = groupBy(former, likenessOf);
  return commits.map((commit) => {
    const twins = alike.get(likenessOf(commit))?.filter(({ sha }) => !held.has(sha) && !commit.formerly?.includes(sha));
    if (!twins?.length) return commit;
    return {
      ...commit,
      at: Math.min(commit.at, ...twins.map(({ at, landedBy = "" }) => times.get(landedBy) ?? at)),
      authoredAt: commit.authoredAt ?? commit.at,
      formerly: unique([...(commit.formerly ?? []), ...twins.map(({ sha }) => sha)]),
    };
  });
}
