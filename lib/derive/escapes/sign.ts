import type { CommitFact, Escape, SettledItem, Verdict } from "../../model";
import { commitDigest } from "../../text/secrets";
import { DAY, shortHashOf } from "../../util";

/** How long after a merge a fix or a follow-up still counts against it. */
export const ESCAPE_WINDOW = 28 * DAY;

/** One piece of evidence against an item. Signs that share an id show one defect. */
export interface Sign extends Omit<Escape, "id" | "status" | "ruling"> {
  ids: [string, ...string[]];
}

export type SignOnItem = [SettledItem, Sign];

const asId = (digest: string) => digest.padStart(8, "0").slice(-8);

/** Rulings are stored under these ids, so how they are made must never change. */
export const evidenceId = (evidence: string): string => asId(shortHashOf(evidence));

export const commitId = (commit: CommitFact): string => asId(commitDigest(commit));

export const verdictId = (verdict: Verdict): string => evidenceId(`head ${verdict.head?.slice(0, 7) ?? "unknown"}`);

export const laterIdEvidence = (id: string): string => evidenceId(`item ${id.toLowerCase()}`);

/** A fix task and its commits are one defect. */
export const laterItemEvidence = (item: SettledItem): Sign["ids"] => [
  laterIdEvidence(item.id),
  ...(item.merge?.commits ?? []).filter((commit) => !commit.landedBy).map(commitId),
];

export const describeCommit = (commit: CommitFact): string => `${commit.sha.slice(0, 7)} "${commit.subject}"`;
