import { spawnSync } from "node:child_process";
import { appendFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { parseValues } from "../../ingest/read/json/values";
import { DEEPEST_NESTING, LONGEST_LINE, MOST_VALUES } from "../../ingest/read/limits";
import { parseBrief } from "../../lib/text/brief";
import { findCreatedPullRequest, workInCommand } from "../../lib/text/git-commands";
import { parseReport } from "../../lib/text/report";
import { agentFiles, folderOf, prompt, reply } from "../support/claude";
import { DEFAULT_CONFIG } from "../support/config";
import { BIN, tempFolder } from "../support/seatwise";

/** Reads a transcript with one odd line between two responses, in a process whose heap is capped. */
function readAround(writeLine) {
  const [[path, text]] = Object.entries(agentFiles("a1", "builder", [prompt(0, "Go"), reply(1, "a"), reply(2, "b")]));
  const [brief, before, after] = text.split("\n");
  const claude = folderOf({ [path]: `${brief}\n${before}\n` });
  writeLine(join(claude, path));
  appendFileSync(join(claude, path), `\n${after}\n`);
  const args = [
    "--max-old-space-size=200",
    BIN,
    "doctor",
    "--json",
    "--claude",
    claude,
    "--db",
    join(tempFolder(), "store.db"),
  ];
  const run = (command) => JSON.parse(spawnSync(process.execPath, args.with(2, command), { encoding: "utf8" }).stdout);
  return { problems: run("doctor").problems, output: run("report").totals.tokens.output };
}

const holding = (json) => (path) => appendFileSync(path, `{"type":"user","sessionId":"s","extra":${json}}`);

test("a line of 40 MB with a pasted image is read", () => {
  expect(readAround(holding(`"${"QUJD".repeat(10_000_000)}"`))).toEqual({ problems: [], output: 200 });
});

test.each([
  ["size", (path) => truncateSync(path, 3 * LONGEST_LINE), "larger than the limit of 128 MiB"],
  ["nesting", holding("[".repeat(5_000_000)), `deeper than ${DEEPEST_NESTING} levels`],
  ["values", holding(`[${"{},".repeat(5 * MOST_VALUES)}{}]`), "million values"],
])("a line past the limit of %s is refused, and the next is read", (_, writeLine, reason) => {
  expect(readAround(writeLine)).toMatchObject({
    problems: [{ line: 3, reason: expect.stringContaining(reason) }],
    output: 200,
  });
});

const UNITS = [
  " ",
  "\t",
  "\n",
  "*",
  "-",
  "#",
  "a",
  "1",
  "a-",
  "a.",
  "a/",
  "#1",
  "`",
  "```",
  "{",
  '{"',
  '{"a":',
  '"',
  "\\",
  "> ",
  "Item: ",
  "Verdict: ",
  "Verdict\n",
  "git push ",
  "git -C ",
  "http://",
  "branch ",
  "<a>",
  '"verdict"',
  "fix ",
  "(",
  "é",
  "\u200d",
];

test("no pattern that reads text backtracks", () => {
  const { vocabulary } = DEFAULT_CONFIG;
  const readers = [
    parseBrief,
    parseReport,
    workInCommand,
    findCreatedPullRequest,
    (text) => parseValues(text, () => false),
  ];
  for (const unit of UNITS) {
    for (const opening of ["", "Item:", "Verdict: ", "git push", '{"a":"']) {
      const text = `${opening}${unit.repeat(300_000 / unit.length)}!`;
      // A hang cannot be caught any other way. Linear work takes milliseconds here, and quadratic work minutes.
      const readAll = () =>
        runInNewContext(
          "readers.map((read) => read(text, vocabulary))",
          { readers, text, vocabulary },
          { timeout: 20_000 },
        );
      expect(readAll, JSON.stringify(opening + unit)).not.toThrow();
    }
  }
}, 600_000);
