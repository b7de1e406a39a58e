import { appendFileSync, existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { backupPath, MIGRATIONS } from "../../db/migrate";
import { openStore } from "../../db/store";
import { openShowcase } from "../../demo/open-showcase";
import { Random } from "../../demo/story/random";
import { Filler } from "../../demo/writers/filler";
import { Transcript } from "../../demo/writers/transcript";
import { figuresOf } from "../support/figures";
import { tempFolder } from "../support/seatwise";
import { itemFigures, Machine, NOW, smallTeam } from "./support";

const filler = new Filler(new Random(99), 0);

/** A session of one response. Returns its file. */
function session(folder, { cwd, sessionId, at = Date.UTC(2026, 10, 5), opening = "" }) {
  const file = join(folder, cwd.replaceAll("/", "-"), `${sessionId}.jsonl`);
  const transcript = new Transcript(filler, {
    file,
    cwd,
    sessionId,
    setting: { model: "claude-opus-5-5", effort: "high" },
  });
  if (opening) appendFileSync(file, opening);
  transcript.user("Hello.", at);
  transcript.work(at + 1000);
  transcript.flush();
  return file;
}

function touchAll(folder) {
  for (const name of readdirSync(folder, { recursive: true })) utimesSync(join(folder, name), new Date(), new Date());
}

describe("forgetting a project", () => {
  async function twoProjects() {
    const [shop, blog] = [smallTeam({ items: 6 }), tempFolder()];
    session(blog, { cwd: "/srv/blog", sessionId: "kept-session" });
    const sources = { ...shop, claude: [shop.claude, blog] };
    const machine = await Machine.reading(sources);
    machine.rule({ action: "record", item: machine.team.items.find(({ merge }) => merge).id, reason: "Shop secret." });
    const traces = ["acme/shop", "SHOP-", "dev-shop", "dev/shop", "Shop secret", shop.repo, shop.workspace];
    traces.push(
      ...machine.team.launches.filter(({ project }) => project.name === "shop").map(({ agentId }) => agentId),
    );
    const left = () => traces.filter((trace) => machine.bytes().includes(trace));
    expect(left()).toEqual(traces);
    return { machine, sources, shop, left, kept: figuresOf((await Machine.reading({ claude: blog })).team) };
  }

  test("leaves the other project, and no byte in the store, its log or a migration's backup", async () => {
    const { machine, left, kept } = await twoProjects();
    const path = machine.store.$client.name;
    const upgraded = new Machine(openStore(path, [...MIGRATIONS, () => "create table later (id integer)"]));
    expect(existsSync(backupPath(path, MIGRATIONS.length))).toBe(true);
    expect(upgraded.forget({ project: "shop" })).toBe(true);
    expect(figuresOf(upgraded.team)).toEqual(kept);
    expect(left()).toEqual([]);
  });

  test("is obeyed by ingest, for files that changed and for later work, and by import", async () => {
    const { machine, sources, shop, left, kept } = await twoProjects();
    const backup = machine.share();
    machine.forget({ project: "shop" });
    expect(await machine.read({ claude: sources.claude })).toBe(0);

    touchAll(shop.claude);
    session(shop.claude, { cwd: shop.repo, sessionId: "later-session", at: NOW + 1000 });
    await machine.read(sources);
    touchAll(shop.claude);
    await machine.read({ claude: shop.claude, repo: shop.repo });
    expect(machine.import(backup)).toEqual({ sources: 0, decisions: 0, hasForgotten: true });
    expect(figuresOf(machine.team)).toEqual(kept);
    expect(left()).toEqual([]);
  });

  test("does not take another project's new work with it, when it is the only repository named", async () => {
    const { machine, sources, shop } = await twoProjects();
    machine.forget({ project: "shop" });
    session(sources.claude[1], { cwd: "/srv/blog", sessionId: "next-session", at: NOW });
    await machine.read({ claude: sources.claude, repo: shop.repo });
    expect(machine.team.launches.map(({ agentId }) => agentId)).toEqual(["kept-session", "next-session"]);
  });

  test("says so where a reader keeps old pages, and the next ingest erases them", async () => {
    const { machine, sources, left } = await twoProjects();
    const reader = new Database(machine.store.$client.name);
    reader.exec("begin; select count(*) from facts");
    machine.store.$client.pragma("busy_timeout = 0");
    expect(machine.forget({ project: "shop" })).toBe(false);
    reader.exec("commit");
    await machine.read({ claude: sources.claude[1] });
    expect(left()).toEqual([]);
  });
});

describe("forgetting a period", () => {
  test.each([{ since: "2026-11-20", until: "2026-11-24" }, { until: "2026-11-21" }, { since: "2026-12-07" }])(
    "%j takes its items whole and for good, and changes no figure of another",
    async (period) => {
      const { store, scope } = await openShowcase(tempFolder(), Date.UTC(2026, 11, 15, 17));
      const machine = new Machine(store);
      const [before, backup] = [machine.team.items, machine.share()];
      const isOutside = (time) => {
        const day = new Date(time).toISOString().slice(0, 10);
        return day < (period.since ?? "0") || day > (period.until ?? "9");
      };
      const staying = before.filter(
        ({ addedAt, facts, at }) => isOutside(addedAt) && isOutside(facts.at(-1)?.at ?? at),
      );
      const figures = (items) => items.map(itemFigures);
      const gone = before.filter((item) => !staying.includes(item));
      expect(gone.length).toBeGreaterThan(5);

      machine.forget(period);
      expect(figures(machine.team.items)).toEqual(figures(staying));
      const after = figuresOf(machine.team);

      const pathsOf = (kind) => scope.filter((root) => root.kind === kind).map(({ path }) => path);
      const sources = Object.fromEntries(scope.map(({ kind }) => [kind, pathsOf(kind)]));
      sources.claude.forEach(touchAll);
      touchAll(join(sources.workspace[0], ".wuwei/ledger"));
      await machine.read(sources);
      machine.import(backup.replaceAll(machine.team.machine, "teammate"));
      expect(figuresOf(machine.team)).toEqual(after);
      const bytes = machine.bytes();
      expect(gone.flatMap(({ parts }) => parts).filter(({ agentId }) => bytes.includes(agentId))).toEqual([]);
    },
  );

  test("with no end stops at the present", async () => {
    const claude = tempFolder();
    session(claude, { cwd: "/srv/blog", sessionId: "old" });
    const machine = await Machine.reading({ claude });
    machine.forget({ since: "2026-11-01" });
    session(claude, { cwd: "/srv/blog", sessionId: "new", at: NOW + 1000 });
    await machine.read({ claude });
    expect(machine.team.launches.map(({ agentId }) => agentId)).toEqual(["new"]);
  });

  test("leaves no copy of its responses to a later fork", async () => {
    const claude = tempFolder();
    const origin = session(claude, { cwd: "/srv/blog", sessionId: "origin" });
    session(claude, {
      cwd: "/srv/blog",
      sessionId: "fork",
      at: Date.UTC(2026, 10, 9),
      opening: readFileSync(origin, "utf8"),
    });
    const machine = await Machine.reading({ claude });
    const fork = figuresOf(machine.team).launches.filter(({ agentId }) => agentId === "fork");
    expect(fork).toMatchObject([{ requests: 1 }]);
    machine.forget({ until: "2026-11-06" });
    expect(figuresOf(machine.team).launches).toEqual(fork);
    touchAll(claude);
    await machine.read({ claude });
    expect(figuresOf(machine.team).launches).toEqual(fork);
  });
});
