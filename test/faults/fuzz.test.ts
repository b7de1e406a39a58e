// No reader may crash, hang or give a figure that is no number, whatever its file holds.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_FILTER } from "../../lib/model";
import { runAudit } from "../../lib/reports/audit/audit";
import { auditJson } from "../../lib/reports/audit/json";
import { checkHealth } from "../../lib/reports/health";
import { everyKindOfRecord } from "../support/every-kind";
import { figuresOf, finiteJson } from "../support/figures";
import { runs } from "../support/runs";
import { teamFrom, tempFolder } from "../support/seatwise";

const ODD = [
  null,
  true,
  -1,
  1e308,
  2 ** 53,
  0.5,
  "",
  "__proto__",
  "constructor",
  "x".repeat(5000),
  [],
  [null],
  {},
  { toString: 1 },
];
const odd = fc.oneof(fc.constantFrom(...ODD), fc.jsonValue({ maxDepth: 2 }));

function placesIn(value, found = []) {
  for (const key of value && typeof value === "object" ? Object.keys(value) : []) {
    found.push([value, key]);
    placesIn(value[key], found);
  }
  return found;
}

/** Gives one field of one record another value, where the text is JSON or JSON lines. */
function withField(text, at, value) {
  const lines = /^\s*[[{]\s*\n/.test(text) ? [text] : text.split("\n");
  const index = at % lines.length;
  try {
    const record = JSON.parse(lines[index]);
    const places = placesIn(record);
    const [holder, key] = places[Math.floor(at / lines.length) % places.length];
    holder[key] = value;
    return lines.with(index, JSON.stringify(record)).join("\n");
  } catch {
    return text;
  }
}

const position = fc.noBias(fc.nat(1e7));
const change = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(position, odd).map(
      ([at, value]) =>
        (text) =>
          withField(text, at, value),
    ),
  },
  fc.tuple(position, fc.nat(40), fc.string({ unit: "binary" })).map(
    ([at, cut, put]) =>
      (text) =>
        text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut),
  ),
  position.map(
    (at) => (text) =>
      text
        .split("\n")
        .toSpliced(at % text.split("\n").length, 1)
        .join("\n"),
  ),
);

/** What a reader throws becomes a problem of its file, so a crash shows as one of these. */
const CRASH =
  /is not a function|Cannot read|is not iterable|Cannot convert|Maximum call|Invalid (?:time|array|string)|undefined/;

test("files of every kind, damaged at random, are read with no crash and give finite figures", async () => {
  const { folder, sources } = everyKindOfRecord();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const clean = await teamFrom(sources);
  expect(clean.sources.filter(({ facts, problems }) => !facts.length || problems.length)).toEqual([]);
  const changes = fc.array(fc.array(change, { maxLength: 4 }), { minLength: files.length, maxLength: files.length });
  await fc.assert(
    fc.asyncProperty(changes, async (plan) => {
      for (const [index, { path, text }] of files.entries())
        writeFileSync(
          path,
          plan[index].reduce((changed, apply) => apply(changed), text),
        );
      const store = tempFolder();
      const team = await teamFrom(sources, { db: join(store, "store.db") });
      rmSync(store, { recursive: true });
      expect(checkHealth(team).problems.filter(({ reason }) => CRASH.test(reason))).toEqual([]);
      expect(() => finiteJson(auditJson(runAudit(team, NO_FILTER)))).not.toThrow();
      for (const { tokens } of figuresOf(team).launches) {
        for (const count of Object.values(tokens ?? {})) expect(Number.isInteger(count) && count >= 0).toBe(true);
      }
    }),
    { ...runs(120), endOnFailure: true },
  );
}, 3_600_000);
