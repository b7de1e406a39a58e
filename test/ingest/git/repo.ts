import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { findRepository } from "../../../ingest/git/locate";
import { readRepository } from "../../../ingest/git/read";
import { Collector } from "../../../ingest/read/collector";
import { tempFolder, writeFiles } from "../../support/seatwise";

const START = Date.UTC(2026, 9, 1);
export const MINUTE = 60_000;

/** Lines of code that no other name gives. */
export const code = (name, count = 4) =>
  Array.from({ length: count }, (_, line) => `export const ${name}${line} = compute("${name}", ${line});\n`).join("");

/** A real repository, with a clock that each command moves on. */
export class Repo {
  now = START;
  folder;

  constructor(folder = undefined) {
    this.folder = folder ?? tempFolder();
    if (folder) return;
    this.git("init", "-q", "-b", "main");
    this.commit("Start", { "README.md": "# Shop\n" });
  }

  git(...args) {
    this.now += 2 * MINUTE;
    const date = `${this.now / 1000} +0000`;
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_CONFIG_NOSYSTEM: "1" };
    const settings = ["user.name=Dev", "user.email=dev@example.test", "gc.auto=0", "maintenance.auto=false"];
    const options = { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], options).trim();
  }

  get head() {
    return this.git("rev-parse", "HEAD");
  }

  /** Null deletes a file. */
  commit(message, files = {}) {
    for (const [path, text] of Object.entries(files)) {
      if (text === null) rmSync(join(this.folder, path));
      else writeFiles(this.folder, { [path]: text });
    }
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.head;
  }

  /** Commits `[message, files]` pairs on a new branch, goes back, and returns their hashes. */
  branch(name, ...commits) {
    this.git("switch", "-q", "-c", name);
    const shas = commits.map(([message, files]) => this.commit(message, files));
    this.git("switch", "-q", "-");
    return shas;
  }

  merge(branch, message = undefined) {
    this.git("merge", "-q", "--no-ff", ...(message ? ["-m", message] : ["--no-edit"]), branch);
    return this.head;
  }

  rebaseAndMerge(branch) {
    this.git("rebase", "-q", "--force-rebase", "main", branch);
    this.git("switch", "-q", "main");
    this.git("merge", "-q", "--ff-only", branch);
    return this.head;
  }

  revert(...args) {
    this.git("revert", "--no-edit", ...args);
    return this.head;
  }

  clone(...options) {
    const clone = new Repo(tempFolder());
    clone.now = this.now;
    clone.git("clone", "-q", ...options, `file://${this.folder}`, ".");
    // The clone's log has the story's time. A fetch leaves the real one, which puts it in touch with its remote.
    clone.git("fetch", "-q");
    return clone;
  }
}

/** One read, with its facts and state passed through JSON as the store does. `commits` are those that it put. */
export async function read({ folder }, { state: before = undefined, historyFrom = null, checkedFrom = 0 } = {}) {
  const output = new Collector();
  const stored = before?.history && { ...before.history, commits: before.commits };
  const task = { state: before?.own, stored, historyFrom, checkedFrom, output };
  const { state: own, replacesAll } = await readRepository(findRepository(folder), task);
  const facts = output.collected().facts.map(([, , body]) => JSON.parse(body));
  const history = facts.find(({ kind }) => kind === "history");
  const commits = facts.filter(({ kind }) => kind === "commit");
  const all = new Map([...((!replacesAll && before?.commits) || []), ...commits].map((one) => [one.sha, one]));
  return {
    state: JSON.parse(JSON.stringify({ own, history, commits: [...all.values()] })),
    place: facts.find(({ kind }) => kind === "place"),
    history,
    commits,
    problems: output.damage.problems.map(({ reason }) => reason),
  };
}
