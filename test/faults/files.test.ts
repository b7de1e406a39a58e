import { mkdirSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { agentFiles, briefly, folderOf, launchNamed, prompt, reply } from "../support/claude";
import { teamFrom, tempFolder } from "../support/seatwise";

const fault = vi.hoisted(() => ({ afterReads: Number.POSITIVE_INFINITY, strike: () => {} }));

// The files are real. This only lets a test act between two reads of one of them.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const readSync = (file, buffer, offset, length, position) => {
    if (position > 0 && length > 10_000 && fault.afterReads-- === 0) fault.strike();
    return fs.readSync(file, buffer, offset, length, position);
  };
  return { ...fs, readSync };
});

afterEach(() => Object.assign(fault, { afterReads: Number.POSITIVE_INFINITY }));

const replies = (count) => Array.from({ length: count }, (_, at) => reply(at, "x".repeat(1000)));
const [[PATH, TEXT]] = Object.entries(agentFiles("long", "builder", [prompt(0, "Go"), replies(300)]));

const FAULTS = {
  truncated: (path) => truncateSync(path, 150_000),
  deleted: (path) => rmSync(path),
  "replaced by a rename": (path) => {
    writeFileSync(`${path}.new`, TEXT.slice(0, 5000));
    renameSync(`${path}.new`, path);
  },
  "rewritten in place": (path) => writeFileSync(path, `\n\n\n${TEXT}`),
  unreadable: () => {
    throw Object.assign(new Error("i/o error"), { code: "EIO" });
  },
};

test.each(Object.keys(FAULTS))(
  "a file that is %s while it is read stops no other, and is whole once it is back",
  async (name) => {
    const [claude, db] = [
      folderOf({ [PATH]: TEXT }, briefly("short", "builder", 0, "Go", "Done")),
      join(tempFolder(), "store.db"),
    ];
    const strike = vi.fn(() => FAULTS[name](join(claude, PATH)));
    Object.assign(fault, { afterReads: 0, strike });
    expect(launchNamed(await teamFrom({ claude }, { db }), "short").requests).toBe(1);
    expect(strike).toHaveBeenCalled();
    if (name !== "unreadable")
      writeFileSync(join(claude, PATH), `${name.startsWith("rewritten") ? "\n\n\n" : ""}${TEXT}\n`);
    const team = await teamFrom({ claude }, { db });
    expect(launchNamed(team, "long")).toMatchObject({ requests: 300, tokens: { output: 30_000 } });
    expect(team.sources.flatMap(({ problems }) => problems)).toEqual([]);
  },
);

test("a folder or a dead link with a transcript's name is passed over", async () => {
  const claude = folderOf(briefly("short", "builder", 0, "Go", "Done"));
  mkdirSync(join(claude, "projects/p/agent-folder.jsonl"));
  symlinkSync("nowhere", join(claude, "projects/p/agent-dead.jsonl"));
  expect((await teamFrom({ claude })).launches).toHaveLength(1);
});
