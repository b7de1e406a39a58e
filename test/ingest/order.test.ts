import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { loadEvidence, withNewDecisions } from "../../db/queries/team";
import { openStore } from "../../db/store";
import { writeTeam } from "../../demo/write-team";
import * as limits from "../../ingest/read/limits";
import {
  agentFiles,
  briefly,
  edit,
  folderOf,
  launchNamed,
  OTHER_SESSION,
  prompt,
  reply,
  result,
  resume,
  sessionFile,
  shell,
  tool,
} from "../support/claude";
import { everyKindOfRecord } from "../support/every-kind";
import { figuresOf } from "../support/figures";
import { runs } from "../support/runs";
import { teamFrom, tempFolder, writeFiles } from "../support/seatwise";

/** What a generated team lacks: copies in a fork, a resume, a response in several lines, a torn line. */
function awkwardFiles() {
  const call = tool("Agent", { subagent_type: "developer", description: "Build é", prompt: "Build the badge." });
  const history = [prompt(0, "Go"), reply(1, call), result(9, call.id, "done", { agentId: "b1" })];
  const lines = [
    prompt(2, "Build the badge."),
    shell(3, "git switch -c badge"),
    edit(4, { id: "m", stop: null, usage: { output_tokens: 3 } }),
    reply(4, "Done.", { id: "m" }),
    resume(20),
    shell(21, "gh pr create", "https://example.test/acme/shop/pull/7"),
  ];
  const files = {
    ...sessionFile(history),
    ...sessionFile([prompt(30, "Fork", { type: "queue-operation" }), history, reply(31, "Forked.")], {
      session: OTHER_SESSION,
    }),
    ...agentFiles("b1", "developer", lines),
    ...briefly("g1", "reviewer", 10, "Review branch `badge`.", "Verdict: FIX 😀"),
  };
  const [torn] = Object.keys(briefly("g1", "", 0, "", ""));
  return { ...files, [torn]: `\ufeff{"type":"user","sessionId":"cut off\r\n${files[torn]}` };
}

const { SMALL_FILE } = await vi.importActual<typeof limits>("../../ingest/read/limits");

describe.each([
  ["small files, which are read anew", SMALL_FILE],
  ["large files, which are resumed", 0],
  ["files that grow from small to large", 2000],
])("with %s", (_, smallFile) => {
  beforeEach(() => {
    const limit = vi.spyOn(limits, "SMALL_FILE", "get").mockReturnValue(smallFile);
    return () => limit.mockRestore();
  });

  test("the result is the same in any order of files, wherever they were cut, however often ingest runs", async () => {
    const folder = tempFolder();
    const { claude, workspace, repo } = writeTeam({ folder, items: 3, textScale: 0 });
    writeFiles(claude, awkwardFiles());
    const sources = { claude, workspace, repo };
    const expected = figuresOf(await teamFrom(sources));
    expect(expected.items.find(({ id }) => id === "badge")).toMatchObject({ fixRounds: 1, launches: 2 });
    expect(expected.totals.skippedLines).toBe(1);
    const files = [claude, workspace]
      .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
      .map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));

    const arrival = fc.record({ step: fc.nat(2), cut: fc.nat() });
    const arrivals = fc.array(arrival, { minLength: files.length, maxLength: files.length });
    await fc.assert(
      fc.asyncProperty(arrivals, async (plan) => {
        const db = join(tempFolder(), "store.db");
        for (const { path } of files) rmSync(join(folder, path), { force: true });
        for (let step = 0; step < 4; step++) {
          for (const [index, { path, bytes }] of files.entries()) {
            const cut = plan[index].cut % bytes.length;
            if (plan[index].step === step) writeFiles(folder, { [path]: bytes.subarray(0, cut) });
            if (plan[index].step + 1 === step) appendFileSync(join(folder, path), bytes.subarray(cut));
          }
          await teamFrom(sources, { db });
        }
        expect(figuresOf(await teamFrom(sources, { db }))).toEqual(expected);
      }),
      { ...runs(15), endOnFailure: true },
    );
  });

  test("a deleted, emptied or replaced transcript takes nothing with it", async () => {
    const [first, second] = [reply(1, "One"), reply(2, "Two", { usage: { output_tokens: 7 } })];
    const claude = folderOf(agentFiles("a1", "builder", [prompt(0, "Item: cart"), first]));
    const [path, db] = [join(claude, Object.keys(agentFiles("a1", "", []))[0]), join(tempFolder(), "store.db")];
    const launch = async () => launchNamed(await teamFrom({ claude }, { db }), "a1");
    expect((await launch()).tokens.output).toBe(100);
    writeFileSync(path, "");
    expect((await launch()).tokens.output).toBe(100);
    writeFiles(claude, agentFiles("a1", "builder", [prompt(0, "Item: cart"), second]));
    expect((await launch()).tokens.output).toBe(107);
    rmSync(join(claude, "projects/p"), { recursive: true });
    expect(await launch()).toMatchObject({ requests: 2, seat: "builder", itemId: "cart" });
  });

  test("a last line that is still being written waits, and is no damage", async () => {
    const [[path, text]] = Object.entries(
      agentFiles("a1", "builder", [prompt(0, "Go"), reply(1, "One"), reply(2, "Two")]),
    );
    const [claude, db] = [folderOf({ [path]: text.slice(0, -40) }), join(tempFolder(), "store.db")];
    expect(figuresOf(await teamFrom({ claude }, { db })).totals).toMatchObject({
      tokens: { output: 100 },
      skippedLines: 0,
    });
    appendFileSync(join(claude, path), text.slice(-40));
    expect(figuresOf(await teamFrom({ claude }, { db })).totals).toMatchObject({
      tokens: { output: 200 },
      skippedLines: 0,
    });
  });
});

test("deriving changes no fact, so the same facts can be derived again", async () => {
  const { sources } = everyKindOfRecord();
  writeFiles(sources.claude, awkwardFiles());
  const db = join(tempFolder(), "store.db");
  const team = await teamFrom(sources, { db });
  const again = withNewDecisions(openStore(db), team);
  expect(figuresOf(again)).toEqual(figuresOf(team));
  expect(again.sources).toEqual(loadEvidence(openStore(db), null).sources);
});
