import { statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeTeam } from "../../demo/write-team";
import { DAY } from "../../lib/util";
import { briefly, folderOf, OTHER_SESSION } from "../support/claude";
import { seatwise, sourceArgs, teamFrom, tempFolder, writeFiles } from "../support/seatwise";

const newStore = () => ["--db", join(tempFolder(), "store.db")];

test("report, launches and items agree with each other and with what was written", () => {
  const { totals, claude, workspace, repo } = writeTeam({ folder: tempFolder(), items: 12, textScale: 0 });
  const args = [...newStore(), ...sourceArgs({ claude, workspace, repo })];
  const [report, launches, items] = ["report", "launches", "items"].map((command) =>
    seatwise([command, "--json", ...args]).json(),
  );
  expect(report.totals).toMatchObject({ tokens: totals.tokens, launches: totals.launches, items: 12 });
  for (const list of [report.rows, launches])
    expect(list.reduce((sum, { tokens }) => sum + tokens.output, 0)).toBe(totals.tokens.output);
  expect(items).toHaveLength(12);
  expect(seatwise(["report", ...args]).stdout).toMatch(/^builder +\S+ +\w+ +\d+ /m);
  expect(seatwise(["items", "--limit", "2", ...args]).stdout).toContain("The latest 2 of 12");
  expect(seatwise(["launches", "--json", "--seat", "BUILDER", ...args]).json()).toEqual(
    launches.filter(({ seat }) => seat === "builder"),
  );
});

test("with no options it finds the user's transcripts, and keeps its store private", () => {
  const home = tempFolder();
  writeFiles(join(home, ".claude"), briefly("a1", "builder", 0, "Go", "Done"));
  const doctor = seatwise(["doctor", "--json"], { env: { HOME: home } }).json();
  expect(doctor.sources).toContainEqual({ kind: "claude", path: join(home, ".claude"), files: 1 });
  expect(doctor.coverage).toContainEqual(expect.objectContaining({ key: "unlinked", count: 1, of: 1 }));
  expect([dirname(doctor.store), doctor.store].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("an empty machine has unmeasured totals, and is told what to do", () => {
  expect(seatwise(["report", "--json", ...newStore()]).json()).toMatchObject({
    totals: { tokens: null },
    rows: [],
    proposals: [],
  });
  expect(seatwise(["report", ...newStore()]).stdout).toContain("seatwise demo");
});

test.each([
  [["report", "--claude", "no/such"], 'The path "no/such", given for --claude, does not exist.'],
  [["report", "--repo", "."], "is not a git repository"],
  [["items", "--since", "01/02/2027"], "write it year first"],
  [["items", "--since", "2027-02-30"], "is no date"],
  [["items", "--tz", "Mars/Olympus"], "is no time zone"],
  [["items", "--project", "none"], 'No project is named "none"'],
  [["launches", "--wrong"], "unknown option"],
  [["reprot"], "Did you mean report?"],
  [["serve", "--port", "70000"], "at most 65535"],
])("%j is a wrong call", (args, message) => {
  const run = seatwise([...args, ...newStore()]);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(run.stderr).not.toMatch(/\n +at /);
});

test("doctor names a damaged line, and the other files are read", () => {
  const files = briefly("a1", "builder", 0, "Go", "Done");
  const [path] = Object.keys(files);
  const claude = folderOf(
    files,
    { [path]: `${files[path]}{"type":"assi\n` },
    briefly("a2", "builder", 2, "Go", "Done"),
  );
  const args = [...newStore(), "--claude", claude];
  expect(seatwise(["report", "--json", ...args]).json().totals).toMatchObject({ launches: 2, skippedLines: 1 });
  expect(seatwise(["doctor", ...args]).stdout).toContain(`${join(claude, path)}:3: A record is cut off`);
});

test("after a longer pause than the host keeps transcripts, the report names the days that may be missing", async () => {
  const claude = folderOf(briefly("a1", "builder", 0, "Go", "Done"), { "settings.json": '{"cleanupPeriodDays": 10}' });
  const [, db] = newStore();
  await teamFrom({ claude }, { db, now: Date.UTC(2026, 0, 1) });
  await teamFrom({ claude }, { db, now: Date.UTC(2026, 0, 1) + 15 * DAY });
  expect(seatwise(["report", "--db", db, "--claude", claude]).stdout).toMatch(
    /from 2026-01-01 to 2026-01-06 .* `cleanupPeriodDays`/,
  );
});

test("a file that is rewritten with its old size and time is read again", () => {
  const files = (output_tokens) => briefly("a1", "builder", 0, "Go", "Done", { usage: { output_tokens } });
  const [first] = [files(100)];
  const [claude, [path], store] = [folderOf(first), Object.keys(first), newStore()];
  const output = () => {
    utimesSync(join(claude, path), 1e9, 1e9);
    return seatwise(["report", "--json", ...store, "--claude", claude]).json().totals.tokens.output;
  };
  expect(output()).toBe(100);
  writeFiles(claude, { [path]: first[path].replace('"output_tokens":100', '"output_tokens":900') });
  expect(output()).toBe(900);
});

test("text from records cannot drive the terminal", () => {
  const hostile = "x\u001b]0;title\u0007\u001b[2J\u009b1m\u202e\rline\nbreak";
  const claude = folderOf(
    briefly("a1", hostile, 0, "Go", "Done", {
      description: hostile,
      model: hostile,
      effort: hostile,
      cwd: `/work/${hostile}`,
    }),
    briefly("a2", "builder", 2, "Go", "Done", { branch: hostile, session: OTHER_SESSION }),
  );
  const args = [...newStore(), "--claude", claude];
  for (const command of [
    ["report"],
    ["launches"],
    ["items"],
    ["doctor"],
    ["audit"],
    ["retro"],
    ["launches", "--json"],
  ]) {
    const { status, stdout } = seatwise([...command, ...args]);
    expect(status).toBe(0);
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]|^break/mu);
  }
  expect(seatwise(["items", "--json", ...args]).json()[0].id).toBe(hostile);
});
