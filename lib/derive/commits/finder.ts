// Which commits of a default branch an agent made: by their hash, their subject or their lines. Never by time alone.
import type { CommitFact, MadeCommit, Work } from "../../model";
import {
  addTo,
  countUpTo,
  DAY,
  earliest,
  findFirst,
  getOrCreate,
  groupBy,
  maxBy,
  onlyValue,
  Timeline,
  unique,
} from "../../util";
import { endOfSecond, GIT_TIME_SLACK, SHORTEST_HASH } from "./commits";

/** One of a launch's commits or spans of edits, and a commit that holds it. */
export interface FoundCommit extends MadeCommit {
  readonly work: Work;
  /** How many of the commit's sampled lines the edits wrote. */
  readonly shared: number;
}

/** A commit's hooks run within its call, but some hosts log only when a command returned, or when it first paused. */
const CALL_SLACK = 5 * 60_000;
const LONGEST_TO_SQUASH = 14 * DAY;
const LONGEST_TO_COMMIT = 7 * DAY;
const [SHARE_OF_COMMIT, MANY_LINES, FEWEST_LINES] = [0.3, 20, 2];

export const writtenAt = (commit: CommitFact): number => commit.authoredAt ?? commit.at;

/** A small change inside a large commit: most of those of its lines that the commit's sample could show are there. */
function isMostlyIn({ lines = [] }: Work, shared: number, commit: CommitFact): boolean {
  const { count = 0, sample = [] } = commit.lines ?? {};
  const visible = count > sample.length ? countUpTo(lines, sample.at(-1) ?? 0) : lines.length;
  return shared >= FEWEST_LINES && shared * 2 > visible;
}

export class CommitFinder {
  readonly #byHash = new Map<string, CommitFact[]>();
  readonly #byTitle: Map<number | undefined, Timeline<CommitFact>>;
  readonly #bySquashed: Map<number | undefined, Timeline<CommitFact>>;
  readonly #byLine = new Map<number, CommitFact[]>();
  /** When the oldest commit that a merge brought in was written. */
  readonly #begunAt = new Map<string, number>();

  constructor(commits: readonly CommitFact[]) {
    // A line goes to a commit that was rewritten away only where none that stayed holds it.
    const inOrder = (a: CommitFact, b: CommitFact) =>
      Number(a.isAside ?? false) - Number(b.isAside ?? false) || a.at - b.at || (a.position ?? 0) - (b.position ?? 0);
    const [byTitle, bySquashed] = [new Map<number, CommitFact[]>(), new Map<number, CommitFact[]>()];
    for (const commit of commits.toSorted(inOrder)) {
      const { sha, title, squashed = [], landedBy } = commit;
      addTo(this.#byHash, sha.slice(0, SHORTEST_HASH), commit);
      if (title !== undefined && !commit.isMerge) addTo(byTitle, title, commit);
      // A squash of one commit keeps its title, and lists none.
      const isSquash = commit.pr !== undefined && !commit.isMerge && title !== undefined;
      for (const listed of unique(isSquash ? [title, ...squashed] : squashed)) addTo(bySquashed, listed, commit);
      for (const line of commit.lines?.sample ?? []) addTo(this.#byLine, line, commit);
      if (landedBy) this.#begunAt.set(landedBy, earliest(writtenAt(commit), this.#begunAt.get(landedBy)));
    }
    this.#byTitle = new Map([...byTitle].map(([title, same]) => [title, new Timeline(same, writtenAt)]));
    this.#bySquashed = new Map([...bySquashed].map(([title, same]) => [title, new Timeline(same, ({ at }) => at)]));
  }

  /** In the order of the work. */
  find(work: readonly Work[]): FoundCommit[] {
    if (!this.#byHash.size) return [];
    const byLines = this.#findByLines(work);
    const made = this.#findMade(work, new Set(byLines.map(({ commit }) => commit)));
    return [...made, ...byLines].sort((a, b) => (a.work.at ?? 0) - (b.work.at ?? 0));
  }

  /** An amend replaces the commit before it, and keeps its author's time and, unless it gives one, its subject. */
  #findMade(work: readonly Work[], holdingLines: Set<CommitFact>): FoundCommit[] {
    const calls = work.filter(({ did }) => did === "commit");
    const strays = work.some(({ lines }) => lines) ? this.#findStrays(calls) : undefined;
    const chains: Work[][] = [];
    for (const call of calls) {
      const last = chains.at(-1);
      if (last && call.amends && call.branch === last[0]?.branch && !this.#amendsAnother(call, last)) last.push(call);
      else chains.push([call]);
    }
    return chains.flatMap((chain) => {
      const [first] = chain as [Work];
      const newestFirst = chain.toReversed();
      const inSquash = (title: number | undefined) => this.#inSquash(title, first, holdingLines, strays?.has(first));
      const commit =
        findFirst(newestFirst, ({ sha }) => this.#withHash(sha)) ??
        findFirst(newestFirst, ({ title }) => this.#withTitle(title, first) ?? inSquash(title));
      return commit ? chain.map((call): FoundCommit => ({ commit, by: "commit", work: call, shared: 0 })) : [];
    });
  }

  /** Someone else committed in between, if the branch holds both the amend and the agent's commit before it. */
  #amendsAnother(amend: Work, chain: Work[]): boolean {
    const [amended, before] = [this.#withHash(amend.sha), this.#withHash(chain.at(-1)?.sha)];
    return amended !== undefined && before !== undefined && amended !== before && !before.isAside;
  }

  /** The calls whose subject is the only one of several on their branch that any squash lists. */
  #findStrays(calls: Work[]): Set<Work> {
    const titled = calls.filter(({ title, amends }) => title !== undefined && !amends);
    const strays = [...groupBy(titled, ({ branch }) => branch).values()].flatMap((own) => {
      const listed = own.filter(({ title }) => this.#bySquashed.has(title));
      return listed.length < own.length && onlyValue(listed.map(({ title }) => title)) ? listed : [];
    });
    return new Set(strays);
  }

  #withHash(hash = ""): CommitFact | undefined {
    return this.#byHash.get(hash.slice(0, SHORTEST_HASH))?.find(({ sha }) => sha.startsWith(hash));
  }

  /** A rebase changes the hash, and keeps the subject and the author's time. */
  #withTitle(title: number | undefined, { at, end = at }: Work): CommitFact | undefined {
    if (at === undefined || end === undefined) return undefined;
    const distance = (commit: CommitFact) => Math.max(at - writtenAt(commit), writtenAt(commit) - end);
    const near = this.#byTitle.get(title)?.between(at - CALL_SLACK, end + CALL_SLACK);
    return maxBy(near ?? [], (commit) => -distance(commit));
  }

  /** Many squashes list a "Fix lint". Among several, or where it is a stray, only the agent's lines can tell. */
  #inSquash(title: number | undefined, { at }: Work, holdingLines: Set<CommitFact>, isStray = false) {
    if (at === undefined) return undefined;
    const later = this.#bySquashed.get(title)?.between(at - GIT_TIME_SLACK, at + LONGEST_TO_SQUASH) ?? [];
    const isPlainMatch = onlyValue(later.map(({ sha }) => sha)) && (!isStray || later[0]?.title === title);
    return isPlainMatch ? later[0] : later.find((squash) => holdingLines.has(squash));
  }

  /** A line goes to the first commit that added it after the edit. */
  #findByLines(work: readonly Work[]): FoundCommit[] {
    const shared = new Map<CommitFact, Map<Work, number[]>>();
    for (const span of work) {
      const { lines = [], at, end = at } = span;
      if (at === undefined || end === undefined) continue;
      for (const line of lines) {
        const commit = this.#byLine.get(line)?.find((holder) => endOfSecond(holder) >= at);
        if (!commit || (this.#begunAt.get(commit.sha) ?? writtenAt(commit)) - end > LONGEST_TO_COMMIT) continue;
        const spans = getOrCreate(shared, commit, () => new Map());
        addTo(spans, span, line);
      }
    }
    return [...shared].flatMap(([commit, spans]) => {
      const { count = 0, sample = [] } = commit.lines ?? {};
      const found = new Set([...spans.values()].flat()).size;
      const share = found / sample.length;
      // In a large commit, one sampled line stands for many, and proves little.
      const isMuch = share >= SHARE_OF_COMMIT || (share * count >= MANY_LINES && found > 1);
      return [...spans]
        .filter(([span, lines]) => isMuch || isMostlyIn(span, lines.length, commit))
        .map(([span, lines]): FoundCommit => ({ commit, by: "lines", work: span, shared: lines.length }));
    });
  }
}
