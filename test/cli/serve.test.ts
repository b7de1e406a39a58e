import { once } from "node:events";
import { chmodSync, statSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { Door } from "../../server/secret";
import { DEFAULT_PORT, listen } from "../../server/server";
import { briefly, ledgerFile } from "../support/claude";
import { ROUTES } from "../support/routes";
import { seatwise, tempFolder, writeFiles } from "../support/seatwise";
import { startServer } from "../support/server";

const home = tempFolder();
const server = await startServer([], { env: { HOME: home } });
afterAll(() => server.stop());

async function statusOf(path, given, method = "GET") {
  const headers = { cookie: server.cookie, ...given };
  const [response] = await once(request(server.address + path, { headers, method }).end(), "response");
  response.destroy();
  return response.statusCode;
}

test("a foreign Host or Origin is refused on every route", async () => {
  expect(ROUTES.length).toBeGreaterThan(8);
  for (const path of [...ROUTES, "/live", "/_next/static/x.js"]) {
    for (const headers of [
      { host: "evil.test" },
      { host: "127.0.0.1.evil.test" },
      { origin: "http://evil.test" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" },
    ]) {
      expect([path, headers, await statusOf(path, headers)]).toEqual([path, headers, 403]);
    }
    expect(await statusOf(path, {}, "POST")).toBe(403);
  }
  expect(await statusOf("/", { origin: server.address })).toBe(200);
  expect(
    await statusOf("/", { host: "localhost:8080", "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" }),
  ).toBe(200);
});

test("nothing is answered without the secret", async () => {
  const wrong = "0".repeat(32);
  for (const path of [...ROUTES, "/live", `/?secret=${wrong}`, "/?secret=", "//evil.test/?secret=x"]) {
    for (const cookie of ["", server.cookie.replace(/=.*/, `=${wrong}`)]) {
      expect([path, await statusOf(path, { cookie })]).toEqual([path, 403]);
    }
  }
});

test("the printed address sets a private cookie that outlives a restart, and keeps its filters", async () => {
  const db = join(tempFolder(), "store.db");
  const first = await startServer(["--db", db, "--seat", "builder"]);
  const { headers } = await fetch(first.printed, { redirect: "manual" });
  await first.stop();
  expect(headers.get("location")).toBe(`${first.address}/?seat=builder`);
  expect(headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax; Max-Age=\d{8}/);
  expect(statSync(`${db}.secret`).mode & 0o777).toBe(0o600);
  const second = await startServer(["--db", db]);
  await second.stop();
  expect([second.cookie === first.cookie, server.cookie === first.cookie]).toEqual([true, false]);
});

test("the address that opens a browser works once, and a secret that others could read is replaced", async () => {
  const db = join(tempFolder(), "store.db");
  const door = new Door(db, { isLasting: true });
  const own = createServer((asked, response) => door.admits(asked, response) && response.end());
  const { opened, printed } = door.addresses(await listen(own, 0), []);
  const visit = async (address) => (await fetch(address, { redirect: "manual" })).status;
  expect([await visit(opened), await visit(opened), await visit(printed)]).toEqual([303, 403, 303]);
  own.close();
  chmodSync(`${db}.secret`, 0o644);
  expect(new Door(db, { isLasting: true }).addresses(new URL(printed).origin, []).printed).not.toBe(printed);
});

test("records that appear later are found, from a host's first transcript to its workspace's ledger", async () => {
  const page = (path) => server.fetch(path).then((response) => response.text());
  const shows = (path, text) =>
    vi.waitFor(async () => expect(await page(path)).toContain(text), { timeout: 20_000, interval: 100 });
  const cwd = tempFolder();
  writeFiles(join(home, ".claude"), briefly("a1", "builder", 0, "Item: first-item", "Done", { cwd }));
  await shows("/items", "first-item");
  writeFiles(join(home, ".claude"), briefly("a2", "builder", 2, "Item: second-item", "Done", { cwd }));
  await shows("/items", "second-item");
  writeFiles(cwd, ledgerFile([[5, "item.added", { id: "third-item" }]]));
  await shows("/items", "third-item");
});

test("a busy port gets one sentence, and a busy default port gives way to a free one", async () => {
  const { port } = new URL(server.address);
  expect(seatwise(["--port", port])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Port \d+ is in use: [^\n]*\n$/),
  });
  const squatter = createServer().listen(DEFAULT_PORT, "127.0.0.1");
  await once(squatter, "listening").catch(() => "Something else has it already.");
  const second = await startServer([], { port: [] });
  expect(second.address).not.toContain(`:${DEFAULT_PORT}`);
  await second.stop();
  squatter.close();
});
