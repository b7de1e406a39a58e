import { readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { workingFolders } from "../../db/queries/sources";
import { LARGEST_DOCUMENT } from "../../ingest/read/limits";
import { saveShare } from "../../ingest/share/make-share";
import { readShare } from "../../ingest/share/read-share";
import { isUserError } from "../../lib/util";
import { figuresOf } from "../support/figures";
import { runs } from "../support/runs";
import { tempFolder } from "../support/seatwise";
import { fileWith, Machine, smallTeam } from "./support";

const good = (await Machine.reading(smallTeam({ items: 2 }))).share();

const withLastLine = (change) => (text) => text.replace(/[^\n]+\n$/, (line) => `${change(line.trim())}\n`);

test.each([
  ["is empty", () => "", /:1: It is not a file that `seatwise share` wrote/],
  ["is a transcript", () => '{"type":"user"}\n', /:1: It is not a file that/],
  ["is from a newer version", (text) => text.replace(/"version":\d+/, '"version":99'), /newer Seatwise/],
  ["ends inside a line", (text) => text.slice(0, -20), /:\d+: A record is cut off/],
  ["ends after a line", withLastLine(() => ""), /should hold \d+ records and holds \d+/],
  [
    "has a wrong type",
    withLastLine((line) => line.replace('"skippedLines":0', '"skippedLines":"0"')),
    /at skippedLines/,
  ],
  ["has a path for a label", withLastLine((line) => line.replace('"shared/', '"/etc/')), /at label/],
  ["has a response in no producer", (text) => text.replace('"responses":[[0,', '"responses":[[9,'), /has no producer/],
  [
    "has negative tokens",
    (text) => text.replace(/("responses":\[\[(?:\d+,){4})/, "$1-"),
    /at responses\.responses\.0\.4/,
  ],
  ["nests without end", withLastLine(() => "[".repeat(1e6)), /nests deeper than 200/],
])("a file that %s is refused, and changes nothing", (_, spoil, message) => {
  const machine = new Machine();
  expect(() => machine.import(spoil(good))).toThrow(message);
  expect(machine.rows()).toEqual([]);
});

test("a file past the size limit is refused unread", () => {
  const path = fileWith(good);
  truncateSync(path, LARGEST_DOCUMENT + 1);
  expect(() => readShare(path)).toThrow("larger than the limit of 256 MiB");
});

test("a failure half-way through an import leaves nothing of it", () => {
  const machine = new Machine();
  machine.store.$client.exec(
    "create trigger full after insert on sources when new.id > 3 begin select raise(abort, 'disk is full'); end",
  );
  expect(() => machine.import(good)).toThrow("disk is full");
  expect(machine.rows()).toEqual([]);
});

test.each([
  ["a byte order mark, CRLF and blank lines", (text) => `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["no last line feed", (text) => text.trim()],
])("a file saved with %s reads the same", (_, resave) => {
  expect(readShare(fileWith(resave(good)))).toEqual(readShare(fileWith(good)));
});

test("any damage gives a refusal, or a store that can be reported on", () => {
  const patch = fc.constantFrom("", "0", "9e9", "-", "null", '"', "{", "]", "\n", "x");
  fc.assert(
    fc.property(fc.nat(good.length), fc.nat(3), patch, (at, length, text) => {
      const machine = new Machine();
      try {
        machine.import(good.slice(0, at) + text + good.slice(at + length));
      } catch (error) {
        return isUserError(error) && machine.rows().length === 0;
      }
      return figuresOf(machine.team).launches.length > 0;
    }),
    runs(60),
  );
});

test("a folder that a file names is never stored, so discovery cannot be led there", () => {
  const machine = new Machine();
  machine.import(good.replaceAll('"kind":"sighting"', '"kind":"sighting","cwd":"/srv/elsewhere"'));
  expect(workingFolders(machine.store)).toEqual([]);
  expect(machine.bytes()).not.toContain("elsewhere");
});

test("a share file is private, and replaces only another share file", () => {
  const [path, other] = [join(tempFolder(), "backup.jsonl"), fileWith("notes")];
  saveShare(path, good.slice(0, 100));
  saveShare(path, good);
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual([good, 0o600]);
  expect(() => saveShare(other, good)).toThrow("is not a share file");
  expect(readFileSync(other, "utf8")).toBe("notes");
  expect(() => saveShare(join(path, "below"), good)).toThrow("could not be written (ENOTDIR)");
});
