// The default branch's first-parent chain, and the commits that each of its links brought in.

import type { CommitFact } from "../../lib/model";
import { hashOf } from "../../lib/util";
import type { Repository } from "./locate";
import { readMessage } from "./message";
import { gitRecords, runGit } from "./run";

export interface Landing {
  sha: string;
  at: number;
}

const YEAR_2096 = 4e12;
const timeIn = (seconds = "") => Math.min(Math.max(Number(seconds) * 1000 || 0, 0), YEAR_2096);

/** Oldest first, and whole: git's `--since` would stop at the first commit whose clock was wrong. */
export async function chainTo(repository: Repository, tip: string): Promise<Landing[]> {
  const lines = await gitRecords(repository, ["rev-list", "--first-parent", "--timestamp", tip, "--"]);
  return lines.reverse().map((line) => {
    const [seconds, sha = ""] = line.split(" ");
    return { sha, at: timeIn(seconds) };
  });
}

interface Logged {
  fact: CommitFact;
  parents: string[];
}

async function readLog(repository: Repository, range: string[], origins: string[]): Promise<Map<string, Logged>> {
  const logged = new Map<string, Logged>();
  const add = (record: string) => {
    const [header = "", parentList = "", committed, authored, email = "", ...lines] = record
      .trimStart()
      .split(/\r\n?|\n/);
    const [sha, parents] = [header.slice("commit ".length), parentList.split(" ").filter(Boolean)];
    const [at, authoredAt, isMerge] = [timeIn(committed), timeIn(authored), parents.length > 1];
    const fact: CommitFact = {
      kind: "commit",
      sha,
      at,
      authoredAt: authoredAt === at ? undefined : authoredAt,
      author: hashOf(email.toLowerCase()),
      isMerge: isMerge || undefined,
      ...readMessage(lines, origins),
    };
    logged.set(sha, { fact, parents });
  };
  const format = "--format=%P%n%ct%n%at%n%ae%n%B%x00";
  await runGit(repository, ["rev-list", "--encoding=UTF-8", format, ...range, "--"], add, { separator: "\0" });
  return logged;
}

/** Takes out of `unplaced` the commits that `landing` brought in, and notes on each how it arrived. */
function broughtInBy(landing: Logged, unplaced: Map<string, Logged>): CommitFact[] {
  const brought: CommitFact[] = [];
  // Older merges come off the stack first, so that each commit goes to the first merge that held it.
  const merges = [landing];
  for (let merge = merges.pop(); merge; merge = merges.pop()) {
    const arrival = { landedBy: landing.fact.sha, mergedBy: merge === landing ? undefined : merge.fact.sha };
    for (const parent of merge.parents.slice(1)) {
      for (let commit = unplaced.get(parent); commit; commit = unplaced.get(commit.parents[0] ?? "")) {
        unplaced.delete(commit.fact.sha);
        // A commit inside a pull request is no fix.
        brought.push({ ...commit.fact, ...arrival, isFix: undefined, regresses: undefined });
        if (commit.fact.isMerge) merges.push(commit);
      }
    }
  }
  return brought;
}

/** The links from the position `from` on, and all that they brought in. */
export async function commitsFrom(
  repository: Repository,
  chain: Landing[],
  from: number,
  origins: string[],
): Promise<CommitFact[]> {
  const [links, base, tip] = [chain.slice(from), chain[from - 1], chain.at(-1)];
  if (!links.length || !tip) return [];
  const unplaced = await readLog(repository, base ? [tip.sha, `^${base.sha}`] : [tip.sha], origins);
  return links.flatMap(({ sha }, index) => {
    const landing = unplaced.get(sha);
    unplaced.delete(sha);
    return landing ? [...broughtInBy(landing, unplaced), { ...landing.fact, position: from + index }] : [];
  });
}
