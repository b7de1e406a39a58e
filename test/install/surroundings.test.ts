import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeTeam } from "../../demo/write-team";
import { PAGES } from "../support/routes";
import { seatwise, sourceArgs, tempFolder, writeFiles } from "../support/seatwise";
import { startServer } from "../support/server";

const { claude, workspace, repo } = writeTeam({ folder: join(tempFolder(), "Zoë's team"), items: 12, textScale: 0 });
const newArgs = () => [...sourceArgs({ claude, workspace, repo }), "--db", join(tempFolder(), "my data/é.db")];
const preloading = (code) => ({
  NODE_OPTIONS: `--require ${join(writeFiles(tempFolder(), { "preload.cjs": code }), "preload.cjs")}`,
});

test("an unsupported Node gets one sentence", () => {
  const env = preloading('Object.defineProperty(process.versions, "node", { value: "18.20.4" })');
  expect(seatwise(["report"], { env })).toMatchObject({
    status: 1,
    stderr: "Seatwise needs Node 20.19 or newer, and this is 18.20.4.\n",
  });
});

test("without git, escapes are unmeasured and doctor says why, until git is there", () => {
  const [args, env] = [newArgs(), { PATH: tempFolder() }];
  const checked = (options) =>
    seatwise(["items", "--json", ...args], options)
      .json()
      .filter((item) => item.status === "merged" && !item.escapesUnmeasured);
  expect(checked({ env })).toEqual([]);
  expect(seatwise(["doctor", ...args], { env }).stdout).toMatch(/shop: .*git/);
  expect(checked({}).length).toBeGreaterThan(5);
});

test("every page forbids the browser to load from other hosts", async () => {
  const server = await startServer(newArgs());
  onTestFinished(() => server.stop());
  for (const path of PAGES) {
    const { headers } = await server.fetch(path);
    expect(headers.get("Content-Security-Policy"), path).toContain("default-src 'self'");
    expect(headers.has("X-Powered-By"), path).toBe(false);
  }
});

test("no command and no page opens a connection or looks up a name", async () => {
  const log = join(tempFolder(), "connections");
  const env = preloading(`
    for (const [holder, name] of [[require("net").Socket.prototype, "connect"], [require("dgram").Socket.prototype, "send"], [globalThis, "fetch"]]) {
      holder[name] = () => { require("fs").appendFileSync(${JSON.stringify(log)}, name); throw new Error("No network"); };
    }`);
  const args = newArgs();
  for (const command of ["report", "retro", "audit", "doctor", "export"])
    expect(seatwise([command, ...args], { env }).status).toBe(0);
  const server = await startServer(args, { env });
  for (const path of PAGES) expect((await server.fetch(path)).status).toBe(200);
  await server.stop();
  expect(existsSync(log)).toBe(false);

  // The trap itself works.
  spawnSync(process.execPath, ["-e", `require("http").get("${server.address}")`], { env });
  expect(readFileSync(log, "utf8")).toBe("connect");
});
