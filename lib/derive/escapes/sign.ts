import type { CommitFact, Escape, SettledItem, Verdict } from "../../model";
import { DAY, shortHashOf } from "../../util";

/** How long after a merge a fix or a follow-up still counts against it. */
export const ESCAPE_WINDOW = 28 * DAY;

/** One piece of evidence against an item. Signs that share an id show one defect. */
export interface Sign extends Omit<Escape, "id" | "status" | "ruling"> {
  ids: [string, ...string[]];
}

export type SignOnItem = [SettledItem, Sign];

/** Rulings are stored under these ids, so how they are made must never change. */
export const evidenceId = (evidence: string): string => shortHashOf(evidence).padStart(8, "0").slice(-8);

/** Not from the hash, so that a ruling outlives a rewrite of the history. */
export const commitId = (commit: CommitFact): string =>
  evidenceId(`commit ${commit.authoredAt ?? commit.at} ${commit.subject}`);

export const verdictId = (verdict: Verdict): string => evidenceId(`head ${verdict.head?.slice(0, 7) ?? "unknown"}`);

export const laterIdEvidence = (id: string): string => evidenceId(`item ${id.toLowerCase()}`);

/** A fix task and its commits are one defect. */
export const laterItemEvidence = (item: SettledItem): Sign["ids"] => [
  laterIdEvidence(item.id),
  ...(item.merge?.commits ?? []).filter((commit) => !commit.landedBy).map(commitId),
];

export const describeCommit = (commit: CommitFact): string => `${commit.sha.slice(0, 7)} "${commit.subject}"`;
