import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../db/store";
import { EXPORT_FORMATS } from "../../lib/export/export";
import { PAGES } from "../support/routes";
import { seatwise, sourceArgs, tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import { MARKER, markedRecords, markTranscripts, USER } from "./marked-records";
import { Machine, smallTeam } from "./support";

const around = (text, trace) => text.match(new RegExp(`.{0,80}${trace}.{0,20}`, "i"))?.[0];

test("no prompt, code or output of any host reaches the store or a share file, and no home path a share file", async () => {
  const sources = markedRecords();
  const machine = await Machine.reading(sources);
  const withFacts = machine.team.sources.filter(({ facts }) => facts.length);
  expect(new Set(withFacts.map(({ kind }) => kind))).toEqual(new Set(Object.keys(sources)));
  expect(around(machine.bytes(), MARKER)).toBeUndefined();

  const share = machine.share();
  expect(share).toContain("Mend ~/shop/cart.ts");
  for (const trace of [MARKER, USER, process.env.HOME, "/work/"]) expect(around(share, trace)).toBeUndefined();
});

test("nor does any reach a command's output, an export or a page", async () => {
  const [sources, db] = [smallTeam({ items: 75 }), join(tempFolder(), "store.db")];
  markTranscripts(sources.claude);
  const args = ["--db", db, ...sourceArgs(sources), ...sourceArgs({ ...markedRecords(), workspace: [], repo: [] })];
  const file = join(tempFolder(), "team.jsonl");
  const commands = [
    ...Object.keys(EXPORT_FORMATS).map((format) => ["export", "--format", format]),
    ...["report", "items", "launches", "audit", "retro", "doctor"].map((name) => [name, "--json"]),
    ["share", file],
  ];
  const outputs = commands.map((command) => seatwise([...command, ...args]));
  expect(outputs.filter(({ status, stdout }) => status !== 0 || !stdout)).toEqual([]);
  const texts = [...outputs.map(({ stdout, stderr }) => stdout + stderr), readFileSync(file, "utf8")];

  const server = await startServer(args);
  try {
    for (const page of PAGES) texts.push(await (await server.fetch(page)).text());
  } finally {
    await server.stop();
  }
  expect(texts.at(-PAGES.length + PAGES.indexOf("/items"))).toContain("SHOP-");
  expect(around([...texts, new Machine(openStore(db)).bytes()].join("\n"), MARKER)).toBeUndefined();
});
