import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { DEFAULT_PORT } from "../../server/server";
import { briefly, ledgerFile } from "../support/claude";
import { ROUTES } from "../support/routes";
import { seatwise, tempFolder, writeFiles } from "../support/seatwise";
import { startServer } from "../support/server";

const home = tempFolder();
const server = await startServer([], { env: { HOME: home } });
afterAll(() => server.stop());

async function statusOf(path, headers, method = "GET") {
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

test("records that appear later are found, from a host's first transcript to its workspace's ledger", async () => {
  const page = (path) => fetch(server.address + path).then((response) => response.text());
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
