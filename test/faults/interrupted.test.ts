import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { writeTeam } from "../../demo/write-team";
import { figuresOf } from "../support/figures";
import { BIN, seatwise, sourceArgs, teamFrom, tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";

let [sources, clean] = [undefined, undefined];
const newStore = () => join(tempFolder(), "store.db");
const reportArgs = (db) => ["report", "--json", "--db", db, ...sourceArgs(sources)];
const start = (db) => spawn(process.execPath, [BIN, ...reportArgs(db)], { stdio: "ignore" });

beforeAll(async () => {
  const { claude, workspace, repo } = writeTeam({ folder: tempFolder(), items: 40, textScale: 0.05 });
  sources = { claude, workspace, repo };
  clean = figuresOf(await teamFrom(sources));
});

test("an ingest that is killed at any of 50 moments is followed by the clean result", async () => {
  const began = performance.now();
  await once(start(newStore()), "exit");
  const duration = performance.now() - began;
  const storedWhenKilled = new Set();
  for (const share of fc.sample(fc.noBias(fc.integer({ min: 150, max: 950 })), 50)) {
    const db = newStore();
    const child = start(db);
    await Promise.all([once(child, "exit"), setTimeout((duration * share) / 1000).then(() => child.kill("SIGKILL"))]);
    storedWhenKilled.add((await teamFrom({}, { db })).sources.length);
    expect(figuresOf(await teamFrom(sources, { db }))).toEqual(clean);
  }
  // Otherwise the kills all missed the ingest, and nothing was shown.
  expect(storedWhenKilled.size).toBeGreaterThan(2);
}, 300_000);

test("two ingests at once, beside a server, give the clean result", async () => {
  const db = newStore();
  const [server, ...exits] = await Promise.all([
    startServer(["--db", db, ...sourceArgs(sources)]),
    once(start(db), "exit"),
    once(start(db), "exit"),
  ]);
  expect(exits.map(([code]) => code)).toEqual([0, 0]);
  expect((await server.fetch("/")).status).toBe(200);
  await server.stop();
  expect(figuresOf(await teamFrom(sources, { db }))).toEqual(clean);
  expect(new Database(db).pragma("integrity_check", { simple: true })).toBe("ok");
});

test.each([20, 300, 900])(
  "a disk that is full after %d blocks gets one sentence, and the next run the clean result",
  (blocks) => {
    const db = newStore();
    // A limit on the size of files fails a write as a full disk does, and needs no privileges.
    const full = spawnSync(
      "sh",
      ["-c", `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, BIN, ...reportArgs(db)],
      { encoding: "utf8" },
    );
    expect(full).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^[^\n]*disk is full[^\n]*\n$/),
    });
    expect(seatwise(reportArgs(db)).json().totals).toMatchObject({
      tokens: clean.totals.tokens,
      fixRounds: clean.totals.fixRounds,
      escapes: clean.totals.escapes,
    });
  },
);
