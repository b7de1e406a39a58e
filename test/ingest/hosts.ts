import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { fact } from "../../lib/model/fact-schema";
import { teamFrom, tempFolder, writeFiles } from "../support/seatwise";

export const tokens = (input, output, cacheRead = 0, cacheWrite5m = 0) => ({
  input,
  output,
  cacheRead,
  cacheWrite5m,
  cacheWrite1h: 0,
});

/** `{ codex: { path: text } }`: each kind of source gets a folder with these files. */
export const foldersWith = (files) =>
  Object.fromEntries(Object.entries(files).map(([kind, texts]) => [kind, writeFiles(tempFolder(), texts)]));

export const teamWith = (files) => teamFrom(foldersWith(files));

export const launchOf = (team, agent) => team.launches.find(({ agentId }) => agentId === agent);

export const skippedIn = (team) => team.sources.reduce((sum, source) => sum + source.skippedLines, 0);

/** All that the store holds of each source, apart from what depends on the folder that the files lie in. */
export const storedIn = (team) =>
  team.sources
    .filter(({ facts, skippedLines }) => facts.length + skippedLines > 0)
    .map(({ facts, factKeys, usage, skippedLines }) => {
      const byKey = facts.map((one, index) => [
        factKeys[index],
        one.hook ? { ...one, hook: { ...one.hook, logger: 0 } } : one,
      ]);
      return JSON.stringify([byKey.sort(), usage.map((one) => JSON.stringify(one)).sort(), skippedLines]);
    })
    .sort();

/** The growing file is ingested at three random bytes, and then whole. */
export async function expectSameWhereverCut(kind, files, growing) {
  const whole = await teamWith({ [kind]: files });
  expect(whole.launches.length).toBeGreaterThan(0);
  const bytes = Buffer.from(files[growing]);
  const cuts = fc.array(fc.nat(bytes.length), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(cuts, async (places) => {
    const sources = foldersWith({ [kind]: { ...files, [growing]: "" } });
    const [path, db] = [join(sources[kind], growing), join(tempFolder(), "store.db")];
    let team = whole;
    for (const end of [...places.toSorted((a, b) => a - b), bytes.length]) {
      appendFileSync(path, bytes.subarray(readFileSync(path).length, end));
      team = await teamFrom(sources, { db });
    }
    expect(storedIn(team)).toEqual(storedIn(whole));
  });
  await fc.assert(property, { numRuns: 15 });
}

const ODD_VALUES = [null, "", "x", -1, 1.5, 1e300, true, [], [null], {}, { toString: 1 }];

/** Some of the growing file's fields get values of another type. No reader may throw, or put a malformed fact. */
export async function expectSoundWithOddFields(kind, files, growing) {
  const records = files[growing]
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const changes = fc.infiniteStream(fc.option(fc.nat(ODD_VALUES.length - 1), { freq: 2 }));
  const property = fc.asyncProperty(changes, fc.integer({ min: 2, max: 12 }), async (stream, every) => {
    let field = 0;
    const odd = (key, value) => {
      const index = key && ++field % every === 0 ? stream.next().value : null;
      // What an odd value holds is left as it is.
      return index === null || key === "toString" ? value : ODD_VALUES[index];
    };
    const text = records.map((record) => `${JSON.stringify(record, odd)}\n`).join("");
    const { sources } = await teamWith({ [kind]: { ...files, [growing]: text } });
    expect(sources.flatMap(({ problems }) => problems)).toEqual([]);
    for (const one of sources.flatMap(({ facts }) => facts)) fact.parse(one);
  });
  await fc.assert(property, { numRuns: 40, endOnFailure: true });
}
