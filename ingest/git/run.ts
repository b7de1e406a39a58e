// The one place that starts git. Only plumbing commands are run: they use no hook, pager, filter or diff driver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { codeOf } from "../../lib/util";
import type { Repository } from "./locate";

type Plumbing = "config" | "for-each-ref" | "rev-list" | "diff-tree" | "cat-file" | "check-attr";

interface Call {
  input?: string[];
  /** What ends a record. Default: a line feed. */
  separator?: string;
  /** What ends each entry of the input. Default: a line feed. */
  inputSeparator?: string;
  /** Only attributes are read from the checkout. */
  seesCheckout?: boolean;
  /** `latin1` keeps one character for each byte. */
  encoding?: "utf8" | "latin1";
}

const LONGEST_COMPLAINT = 2000;

/** Git ran, and gave up. */
export class GitFailure extends Error {}

/** False where git lacked a file, as a partial clone does. */
export const succeeds = (work: Promise<void>): Promise<boolean> =>
  work.then(
    () => true,
    (error: unknown) => {
      if (error instanceof GitFailure) return false;
      throw error;
    },
  );

// Git reads the user's own attributes without any config, and `-diff` there would hide a fix's lines.
const OPTIONS = [
  "core.fsmonitor=",
  "core.attributesFile=/dev/null",
  "core.quotePath=false",
  "core.bigFileThreshold=2m",
].flatMap((one) => ["-c", one]);

function gitEnvironment({ gitDir }: Repository): NodeJS.ProcessEnv {
  // Seatwise may itself be run from a git hook, whose variables would point git elsewhere.
  const environment = { ...process.env };
  for (const name of Object.keys(environment)) if (/^GIT_/i.test(name)) delete environment[name];
  return Object.assign(environment, {
    GIT_DIR: gitDir,
    // With no index, no file of the checkout is looked at.
    GIT_INDEX_FILE: join(gitDir, "no-index"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_NO_REPLACE_OBJECTS: "1",
    // A partial clone fetches what it lacks. An older git does not know the first of these, and obeys the second.
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_FLUSH: "0",
    LC_ALL: "C",
  });
}

/** Calls `onRecord` with each record of the output, as it arrives. */
export async function runGit(
  repository: Repository,
  command: [Plumbing, ...string[]],
  onRecord: (record: string) => void,
  { input = [], separator = "\n", inputSeparator = "\n", seesCheckout, encoding = "utf8" }: Call = {},
): Promise<void> {
  const checkout = seesCheckout ? [`--work-tree=${repository.root}`] : [];
  // Windows looks for a program in the working folder first, so that is never the repository's.
  const git = spawn("git", [...OPTIONS, ...checkout, ...command], {
    cwd: dirname(process.execPath),
    env: gitEnvironment(repository),
    windowsHide: true,
  });
  await once(git, "spawn").catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
    throw new Error("The git program was not found, so merges and escapes are unmeasured: install git.");
  });
  const closed = once(git, "close");
  let complaint = "";
  git.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-LONGEST_COMPLAINT);
  });
  // Git stops reading when it fails, which its exit status reports.
  git.stdin.on("error", () => {}).end(input.map((line) => line + inputSeparator).join(""));

  let unfinished = "";
  for await (const chunk of git.stdout.setEncoding(encoding) as AsyncIterable<string>) {
    const records = chunk.split(separator);
    records[0] = unfinished + records[0];
    unfinished = records.pop() ?? "";
    for (const record of records) onRecord(record);
  }
  const [status] = await closed;
  if (status !== 0)
    throw new GitFailure(`Git could not read this repository (${complaint.trim().split("\n").at(-1)}).`);
}

export async function gitRecords(
  repository: Repository,
  command: [Plumbing, ...string[]],
  call?: Call,
): Promise<string[]> {
  const records: string[] = [];
  await runGit(repository, command, (record) => records.push(record), call);
  return records;
}
