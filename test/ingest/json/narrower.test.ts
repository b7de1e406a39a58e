import fc from "fast-check";
import { expect, test } from "vitest";
import { LINE } from "../../../adapters/hosts/claude/line";
import { Narrower } from "../../../ingest/read/json/narrower";
import { RecordFeed } from "../../../ingest/read/json/records";
import { runs } from "../../support/runs";

const MARKERS = [
  '"type":"assistant"',
  '"usage":{"output_tokens":9}',
  '"}]},"requestId":"x"}',
  '\\"',
  "\\",
  "}\n{",
  "é😀",
];
const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.array(fc.constantFrom(...MARKERS, "x".repeat(120))).map((parts) => parts.join("")),
);
const anything = fc.oneof(text, fc.nat(), fc.jsonValue({ maxDepth: 2 }));
const mostly = (usual) => fc.oneof({ weight: 12, arbitrary: usual }, anything);
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });

const block = some({ type: mostly(fc.constant("text")), text, input: some({ command: text, content: text }) });
const usage = some({ input_tokens: mostly(fc.nat()), output_tokens: mostly(fc.nat()), other: anything });
const record = some({
  type: mostly(fc.constantFrom("assistant", "user")),
  sessionId: mostly(fc.constantFrom("s1", "s2")),
  message: mostly(some({ id: text, content: mostly(fc.array(block, { maxLength: 2 })), usage: mostly(usage) })),
  toolUseResult: anything,
  attachment: anything,
});

/** The record as JSON, in any key order, spacing and escaping. */
function spell(value, choices) {
  const next = () => choices.next().value;
  const gap = () => (next() % 23 === 0 ? " " : "");
  const string = (one) =>
    JSON.stringify(one).replace(/(?<!\\u?\w{0,3})[et]/, (letter) =>
      next() % 9 ? letter : `\\u00${letter.charCodeAt(0).toString(16)}`,
    );
  const write = (one) => {
    if (typeof one === "string") return string(one);
    if (Array.isArray(one)) return `[${one.map(write).join(`,${gap()}`)}]`;
    if (one === null || typeof one !== "object") return JSON.stringify(one);
    const entries = next() % 5 ? Object.entries(one) : Object.entries(one).reverse();
    return `{${gap()}${entries.map(([key, member]) => `${string(key)}:${gap()}${write(member)}`).join(",")}}`;
  };
  return write(value);
}

/** What a reader may look at. */
function wantedOf(value, wanted) {
  if (
    typeof wanted !== "object" ||
    value === null ||
    typeof value !== "object" ||
    Array.isArray(wanted) !== Array.isArray(value)
  )
    return value;
  if (Array.isArray(wanted)) return value.map((member) => wantedOf(member, wanted[0]));
  return Object.fromEntries(
    Object.keys(wanted).flatMap((key) => (Object.hasOwn(value, key) ? [[key, wantedOf(value[key], wanted[key])]] : [])),
  );
}

function read(lines, narrower?) {
  const [records, lost] = [[], []];
  const reader = { isRecord: (value) => typeof value?.type === "string" && typeof value?.sessionId === "string" };
  const fold = { add: (one, line) => records.push([line.number, wantedOf(one, LINE)]) };
  const feed = new RecordFeed(reader, fold, { problem: (line) => lost.push(line) }, 1, narrower);
  feed.lines(Buffer.from(lines.map((line) => `${line}\n`).join("")).toString("latin1"));
  return { records, lost };
}

const asBytes = (line) => Buffer.from(line).toString("latin1");
const choices = fc.infiniteStream(fc.nat());

test("a narrowed line gives what JSON.parse gives, in any key order, spacing and escaping", () => {
  let narrowed = 0;
  fc.assert(
    fc.property(fc.array(record, { minLength: 1, maxLength: 6 }), choices, (records, stream) => {
      const lines = records.flatMap((one) => [JSON.stringify(one), JSON.stringify(one), spell(one, stream)]);
      const narrower = new Narrower(LINE, 1);
      const expected = lines.map((line, index) => [index + 1, wantedOf(JSON.parse(line), LINE)]);
      expect(read(lines, narrower)).toEqual({ records: expected, lost: [] });
      narrowed += lines.map(asBytes).filter((bytes) => narrower.narrow(bytes, 0, bytes.length) !== undefined).length;
    }),
    runs(300),
  );
  expect(narrowed).toBeGreaterThan(1000);
});

test("torn and glued lines give the same records with and without narrowing", () => {
  const whole = record.map((one) => JSON.stringify({ ...one, type: "user", sessionId: "s1" }));
  fc.assert(
    fc.property(whole, whole, fc.nat(), (first, second, at) => {
      const torn = [...first].slice(0, 1 + (at % ([...first].length - 1))).join("");
      const lines = [first, second, torn, torn + second, first + second, torn, first];
      const found = read(lines, new Narrower(LINE, 1));
      expect(found).toEqual(read(lines));
      expect(found.lost).toEqual([3, 4, 6]);
      expect(found.records.filter(([line]) => line === 5)).toHaveLength(2);
    }),
    runs(400),
  );
});

test("a line that is cut at any byte and glued to one of the same shape yields only the whole record", () => {
  const make = (id, output) =>
    JSON.stringify({
      sessionId: "s",
      message: { id, content: [{ type: "thinking", thinking: "a ".repeat(80) }], usage: { output_tokens: output } },
      type: "assistant",
    });
  const [first, second] = [make("a", 1), make("b", 2)];
  for (let cut = 1; cut < first.length; cut++) {
    const { records, lost } = read([first, first.slice(0, cut) + second], new Narrower(LINE, 1));
    expect(records.map(([, { message }]) => [message.id, message.usage.output_tokens])).toEqual([
      ["a", 1],
      ["b", 2],
    ]);
    expect(lost).toEqual([2]);
  }
});
