// These install from the registry and compile SQLite, which takes minutes. `SEATWISE_TEST_INSTALL` turns them on.
import { execFileSync, spawnSync } from "node:child_process";
import { lstatSync, readdirSync, renameSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../db/package-root";
import { writeTeam } from "../../demo/write-team";
import { PAGES } from "../support/routes";
import { sourceArgs, tempFolder, writeFiles } from "../support/seatwise";
import { startServer } from "../support/server";

// npm needs the user's own settings to find its registry. Seatwise itself never runs with this home.
const npm = (cwd, ...args) =>
  execFileSync("npm", args, {
    cwd,
    env: { ...process.env, HOME: userInfo().homedir, NODE_ENV: "" },
    encoding: "utf8",
    stdio: "pipe",
  });

const SPECS = {
  "a tarball": () => {
    const [clone, folder] = [join(tempFolder(), "clone"), tempFolder()];
    execFileSync("git", ["clone", "--quiet", PACKAGE_ROOT, clone]);
    npm(clone, "ci", "--ignore-scripts");
    npm(clone, "pack", "--pack-destination", folder);
    // Nothing may be found through the place where it was built.
    renameSync(clone, `${clone}-gone`);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL": () => `git+file://${PACKAGE_ROOT}`,
};

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
    (path) => `${path} ${lstatSync(join(folder, path)).mtimeMs}`,
  );

describe.runIf(process.env.SEATWISE_TEST_INSTALL).each(Object.keys(SPECS))("installed from %s", (name) => {
  test("it ingests and serves every page, and writes nothing where it lies", { timeout: 1_800_000 }, async () => {
    const prefix = writeFiles(join(tempFolder(), "my tools é"), { "package.json": "{}" });
    npm(prefix, "install", "--no-audit", SPECS[name]());
    const bin = join(prefix, "node_modules/.bin/seatwise");
    const before = contentsOf(prefix);

    const { claude, workspace, repo, totals } = writeTeam({ folder: join(tempFolder(), "Zoë's team"), items: 200 });
    const args = [...sourceArgs({ claude, workspace, repo }), "--db", join(tempFolder(), "my data/é.db")];
    const report = spawnSync(bin, ["report", "--json", ...args], { encoding: "utf8" });
    expect(JSON.parse(report.stdout).totals).toMatchObject({ tokens: totals.tokens, escapes: expect.any(Number) });

    for (const server of [await startServer(args, { bin }), await startServer([], { bin, command: "demo" })]) {
      for (const path of [...PAGES, "/download/retro"]) {
        const response = await server.fetch(path);
        const assets = (await response.text()).match(/\/_next\/static\/[^"\\]+/g) ?? [];
        const statuses = await Promise.all(
          [...new Set(assets)].map(async (asset) => (await server.fetch(asset)).status),
        );
        expect([path, ...new Set([response.status, ...statuses])]).toEqual([path, 200]);
        expect(response.headers.get("Content-Security-Policy")).toContain("default-src 'self'");
      }
      await server.stop();
      expect(server.output().split("\n")).toHaveLength(3);
    }
    expect(contentsOf(prefix)).toEqual(before);

    renameSync(join(prefix, "node_modules/better-sqlite3/build"), join(prefix, "no-binding"));
    expect(spawnSync(bin, ["report", ...args], { encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^SQLite's binding is missing[^\n]*\n$/),
    });
  });
});
