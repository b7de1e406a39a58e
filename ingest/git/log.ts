// The commits of a branch, as git lists them.

import type { CommitFact } from "../../lib/model";
import { hashOf } from "../../lib/util";
import type { Repository } from "./locate";
import { readMessage } from "./message";
import { gitRecords, runGit } from "./run";

export interface Link {
  sha: string;
  at: number;
}

const YEAR_2096 = 4e12;
const timeIn = (seconds = "") => Math.min(Math.max(Number(seconds) * 1000 || 0, 0), YEAR_2096);

/** First parents, oldest first, and whole: git's `--since` would stop at the first commit whose clock was wrong. */
export async function chainTo(repository: Repository, tip: string): Promise<Link[]> {
  const lines = await gitRecords(repository, ["rev-list", "--first-parent", "--timestamp", tip, "--"]);
  return lines.reverse().map((line) => {
    const [seconds, sha = ""] = line.split(" ");
    return { sha, at: timeIn(seconds) };
  });
}

export interface Logged {
  fact: CommitFact;
  parents: string[];
}

/** By hash: all that the `tips` hold and `base` does not. A tip that git no longer has is passed over. */
export async function readLog(
  repository: Repository,
  tips: string[],
  base: string | undefined,
  origins: string[],
): Promise<Map<string, Logged>> {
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
  const call = { input: base ? [...tips, `^${base}`] : tips, separator: "\0" };
  await runGit(repository, ["rev-list", "--encoding=UTF-8", format, "--ignore-missing", "--stdin"], add, call);
  return logged;
}
