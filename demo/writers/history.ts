import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";

export interface Commit {
  at: number;
  /** It may quote the hash of an earlier commit. */
  message: string | ((shaOf: (earlier: Commit) => string) => string);
  /** Null deletes the file. */
  files: Record<string, string | null>;
}

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

function importText({ at, files }: Commit, message: string, parent: string | undefined): string {
  const changes = Object.entries(files).map(([path, content]) =>
    content === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(content)}`,
  );
  const committer = `committer Dev <dev@example.test> ${Math.floor(at / 1000)} +0000`;
  const from = parent ? `from ${parent}\n` : "";
  return `commit refs/heads/main\nmark :1\n${committer}\n${data(message)}${from}${changes.join("")}\nget-mark :1\n`;
}

/** Makes a repository whose `main` holds the commits in order of time. Returns their hashes. */
export function writeHistory(folder: string, origin: string, commits: Commit[]): Map<Commit, string> {
  // A `GIT_DIR` or a hook of the caller's must not lead these commands to another repository.
  const env = { PATH: process.env.PATH, NODE_ENV: process.env.NODE_ENV, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (args: string[], input?: string) =>
    execFileSync("git", args, { cwd: folder, env, input, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  const ordered = commits.toSorted((a, b) => a.at - b.at);
  const shas = new Map<Commit, string>();
  let batch: string[] = [];
  let tip: string | undefined;

  function importBatch(): void {
    for (tip of git(["fast-import", "--quiet"], batch.join("")).match(/\w+/g) ?? []) {
      shas.set(ordered[shas.size] as Commit, tip);
    }
    batch = [];
  }

  function shaOf(earlier: Commit): string {
    if (!shas.has(earlier)) importBatch();
    const sha = shas.get(earlier);
    if (!sha) throw new Error("A commit can only quote an earlier one.");
    return sha;
  }

  mkdirSync(folder, { recursive: true });
  git(["init", "--quiet", "--initial-branch=main"]);
  git(["remote", "add", "origin", origin]);
  for (const commit of ordered) {
    const message = typeof commit.message === "string" ? commit.message : commit.message(shaOf);
    batch.push(importText(commit, message, batch.length ? undefined : tip));
  }
  importBatch();
  git(["reset", "--quiet", "--hard"]);
  return shas;
}
