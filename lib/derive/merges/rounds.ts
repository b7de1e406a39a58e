// How often an item's work was sent back before it landed: by gates, by people and bots, or by its owner.
import {
  type CommitFact,
  type Merge,
  type Part,
  type RecordedLaunch,
  type ReviewedItem,
  type Round,
  type SettledItem,
  timelineOf,
  type Verdict,
  type Work,
  workStarts,
} from "../../model";
import { isSameHead } from "../../text/fields";
import { answersReview } from "../../text/reviews";
import { DAY, earliest, getOrCreate, groupBy, sumBy, Timeline } from "../../util";
import { endOfSecond, GIT_TIME_SLACK } from "../commits/commits";
import { writtenAt } from "../commits/finder";
import { isBeforeMerge } from "./merges";

/** Commits this close together answer one review. */
const SAME_SITTING = 10 * 60_000;

function findGateRound(fix: Verdict, rounds: Round[], builds: () => number[]): Round | undefined {
  const { head, iteration } = fix;
  if (iteration !== undefined) return rounds.find(({ verdicts }) => verdicts[0]?.iteration === iteration);
  const onHead = head && rounds.find((round) => round.head && isSameHead(round.head, head));
  const last = rounds.at(-1);
  if (onHead || !last || (head && last.head)) return onHead || undefined;
  const since = last.verdicts.at(-1)?.order ?? 0;
  return builds().some((order) => order > since && order <= fix.order) ? undefined : last;
}

/** A session that only directs is no part of any item, yet it may answer its gate by editing. */
function buildersBehind(part: Part): RecordedLaunch[] {
  const { role, parent, framework } = part;
  if (role === "builder") return [part];
  return role === "gate" && parent?.isSession && framework.seats?.sessionsOnlyDirect ? [parent] : [];
}

/** Each head that drew a FIX before the merge. Where heads are unknown, only a builder's run starts a new one. */
function findGateRounds(item: ReviewedItem, merge: Merge | null): Round[] {
  const builds = () => item.parts.flatMap(buildersBehind).flatMap(workStarts);
  const rounds: Round[] = [];
  for (const fix of item.verdicts) {
    if (fix.verdict !== "FIX" || !isBeforeMerge(item, merge, fix)) continue;
    const round = findGateRound(fix, rounds, builds);
    if (!round) rounds.push({ kind: "gate", evidence: "verdict", at: fix.at, head: fix.head, verdicts: [fix] });
    else rounds[rounds.indexOf(round)] = { ...round, head: round.head ?? fix.head, verdicts: [...round.verdicts, fix] };
  }
  return rounds;
}

/** A commit of the item, as git or a transcript shows it. */
interface OwnCommit {
  at: number;
  title: number | undefined;
  answersReview: boolean;
  commit?: CommitFact;
}

function listCommits(work: Work[], merge: Merge | null): Timeline<OwnCommit> {
  const inGit = (merge?.commits ?? [])
    .filter(({ isMerge, pr }) => !isMerge && pr === undefined)
    .map((commit) => ({
      at: writtenAt(commit),
      title: commit.title,
      answersReview: answersReview(commit.subject),
      commit,
    }));
  const known = new Timeline(inGit, ({ at }) => at);
  const titles = new Set(inGit.map(({ title }) => title));
  const calls = work.flatMap(({ did, at = 0, title, amends, followsReview = false }) => {
    if (did !== "commit") return [];
    // An amend repeats the subject of the commit that it replaces.
    const isRepeat = amends && titles.has(title);
    titles.add(title);
    const isInGit = known.between(at - SAME_SITTING, at + SAME_SITTING).some((one) => one.title === title);
    return isInGit && !amends ? [] : { at, title, answersReview: followsReview && !isRepeat };
  });
  return new Timeline<OwnCommit>([...inGit, ...calls], ({ at }) => at);
}

const answerTo = (at: number | null, commits: Timeline<OwnCommit>) =>
  at === null ? undefined : commits.firstFrom(at - GIT_TIME_SLACK);

/** By session, each in order. */
function workOfBuilders({ parts }: ReviewedItem): Work[][] {
  const builders = parts.filter(({ role }) => role === "builder");
  return [...groupBy(builders, ({ sessionId }) => sessionId).values()].map((own) =>
    own.flatMap(({ work }) => work).sort((a, b) => (a.at ?? 0) - (b.at ?? 0)),
  );
}

/** One for each turn that went back to a direct item, unless it answers a gate's FIX. */
function findOwnerRounds(item: ReviewedItem, merge: Merge | null, ofGates: Round[]): Round[] {
  const rounds = [...new Map(item.direct?.rounds.map((round) => [round.at, round])).values()];
  if (!rounds.length || !ofGates.length) return rounds;
  const commits = listCommits(workOfBuilders(item).flat(), merge);
  const answers = new Set<OwnCommit | undefined>(ofGates.flatMap(({ at }) => answerTo(at, commits) ?? []));
  return rounds.filter(({ at }) => !answers.has(answerTo(at, commits)));
}

/** When a review reached a builder, and when the edits that followed began. `work` is one session's, in order. */
function* findAnsweredReviews(work: Work[]): Generator<{ at: number; editedAt: number; evidence: Round["evidence"] }> {
  let open: { at: number; evidence: Round["evidence"]; turnsLeft: number } | undefined;
  let hasTurnWorked = false;
  for (const { did, at = 0, followsReview } of work) {
    hasTurnWorked = did !== "prompt" && (hasTurnWorked || did === "edit" || did === "commit" || did === "push");
    // People often have the agent weigh the findings first, and say in their next prompt which to fix.
    if (did === "prompt" && open && open.turnsLeft-- === 0) open = undefined;
    if (did === "prompt" && followsReview) open = { at, evidence: "pasted-findings", turnsLeft: 1 };
    // A turn that has done its work fetches the comments to reply to them.
    if (did === "read-review") open = { at, evidence: "fetched-comments", turnsLeft: hasTurnWorked ? 0 : 1 };
    if (did !== "edit" || !open) continue;
    yield { at: open.at, editedAt: at, evidence: open.evidence };
    open = undefined;
  }
}

/** A squash that opens with another subject had commits before this one, seen here or not. */
const followsUnseen = ({ title }: OwnCommit, squash: CommitFact | null | undefined) =>
  squash?.pr !== undefined && !squash.isMerge && squash.title !== title && squash.squashed?.[0] !== title;

const reviewRound = (evidence: Round["evidence"], at: number | null, commit?: CommitFact): Round => ({
  kind: "review",
  evidence,
  at,
  commit,
  head: null,
  verdicts: [],
});

/** For each commit, the first of its sitting: those that follow closely, with no prompt between, answer the same. */
function findSittings(commits: readonly OwnCommit[], prompts: Timeline<Work>): Map<OwnCommit | undefined, OwnCommit> {
  const openers = new Map<OwnCommit | undefined, OwnCommit>();
  for (const [index, commit] of commits.entries()) {
    const before = commits[index - 1];
    const goesOn = before && commit.at - before.at <= SAME_SITTING && !prompts.between(before.at, commit.at).length;
    openers.set(commit, (goesOn && openers.get(before)) || commit);
  }
  return openers;
}

/**
 * Signals that lead to one commit are one round, and none where that commit answers one of `others`: a gate's FIX or an
 * owner's prompt. A review that an item starts from is its task, and no round.
 */
function findReviewRounds(item: ReviewedItem, merge: Merge | null, others: Round[]): Round[] {
  const bySession = workOfBuilders(item);
  const work = bySession.flat();
  const commits = listCommits(work, merge);
  const sittings = findSittings(commits.values, timelineOf(work, "prompt"));
  const begunAt = earliest(commits.values[0]?.at ?? Infinity, timelineOf(work, "edit").values[0]?.at);

  const byAnswer = new Map<OwnCommit | number, Round>();
  for (const { at, editedAt, evidence } of bySession.flatMap((own) => [...findAnsweredReviews(own)])) {
    const answer = answerTo(editedAt, commits);
    // A pull request that has comments has work before them, seen here or not.
    const followsWork = begunAt < at || (evidence === "fetched-comments" && !item.direct);
    if (followsWork)
      getOrCreate(byAnswer, answer ?? Math.floor(at / DAY), () => reviewRound(evidence, at, answer?.commit));
  }
  const answers = new Set([...byAnswer.keys(), ...others.map(({ at }) => answerTo(at, commits))]);
  const answered = new Set<OwnCommit | undefined>();
  for (const [index, commit] of commits.values.entries()) {
    const sitting = sittings.get(commit);
    const isAnswer = commit.answersReview && (index > 0 || followsUnseen(commit, merge?.commit));
    if (isAnswer && !answers.has(commit) && !answered.has(sitting))
      byAnswer.set(commit, reviewRound("review-commit", commit.at, commit.commit));
    if (commit.answersReview || answers.has(commit)) answered.add(sitting);
  }
  for (const { at } of others) {
    const answer = answerTo(at, commits) ?? [...byAnswer].find(([, round]) => (round.at ?? 0) >= (at ?? 0))?.[0];
    if (answer !== undefined) byAnswer.delete(answer);
  }

  const rounds = [...byAnswer.values()].filter(({ at }) => !merge?.commit || (at ?? 0) <= endOfSecond(merge.commit));
  // A squash lists its commits with no times, so it only shows that there were at least so many.
  const listed = sumBy(merge?.commits ?? [], ({ reviewAnswers = 0 }) => reviewAnswers);
  const seen = Math.max(rounds.length + others.length, commits.values.filter((one) => one.answersReview).length);
  const unseen = () => reviewRound("review-commit", merge?.at ?? null, merge?.commit ?? undefined);
  return [...rounds, ...Array.from({ length: Math.max(0, listed - seen) }, unseen)];
}

const byTime = (a: Round, b: Round) => (a.at ?? 0) - (b.at ?? 0);

/** Only its builder's turns and its commits can show that nobody sent it back. */
function isWatched({ parts }: ReviewedItem, merge: Merge | null): boolean {
  const isRead = ({ role, sightings }: Part) =>
    role === "builder" && sightings.some(({ fact }) => fact.work?.some(({ did }) => did === "prompt"));
  return parts.some(isRead) && (merge === null || merge.commit !== null);
}

export function countRounds(item: ReviewedItem, merge: Merge | null): Pick<SettledItem, "rounds" | "fixRounds"> {
  const ofGates = findGateRounds(item, merge);
  const ofOwner = findOwnerRounds(item, merge, ofGates);
  const ofReviews = isWatched(item, merge) ? findReviewRounds(item, merge, [...ofGates, ...ofOwner]) : [];
  const rounds = [...ofGates, ...ofReviews, ...ofOwner].sort(byTime);
  if (item.verdicts.length) return { rounds, fixRounds: rounds.length };
  const lacksVerdict = item.parts.some(({ role, framework }) => role === "gate" || framework.seats?.requiresGate);
  // Where no round shows, that is 0 only for a merged item, and only if no verdict is missing.
  const isClean = merge !== null && !lacksVerdict;
  return { rounds, fixRounds: isWatched(item, merge) && (isClean || rounds.length > 0) ? rounds.length : null };
}
