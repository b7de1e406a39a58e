import { statSync } from "node:fs";
import type { ZodType } from "zod";
import { withoutPaths } from "../../lib/share/choose";
import { FORMAT, header, record, type Share, VERSION } from "../../lib/share/format";
import { keptFact, withoutSecrets } from "../../lib/text/secrets";
import { objectOf, UserError } from "../../lib/util";
import { LineError, readText } from "../read/files";
import { DAMAGED, parseValues } from "../read/json/values";
import { LARGEST_DOCUMENT, tooLarge } from "../read/limits";

export interface Line {
  number: number;
  text: string;
}

function valueOn({ number, text }: Line): unknown {
  const { values, damage } = parseValues(text, () => false);
  if (damage[0] || values.length !== 1) throw new LineError(number, damage[0]?.reason ?? DAMAGED);
  return values[0]?.value;
}

export function parseLine<Value>(line: Line, schema: ZodType<Value>): Value {
  const { data, error } = schema.safeParse(valueOn(line));
  if (!error) return data;
  const [issue] = error.issues;
  throw new LineError(line.number, `${issue?.message} (at ${issue?.path.join(".") || "the top"}).`);
}

function* splitLines(text: string): Generator<Line, undefined> {
  for (let [start, number] = [0, 1]; start < text.length; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    if (line) yield { number, text: line };
    start = end;
  }
}

function parseShare(text: string): Share {
  const lines = splitLines(text);
  const first = lines.next().value;
  const claimed = objectOf(parseValues(first?.text ?? "", () => false).values[0]?.value);
  if (!first || claimed.format !== FORMAT) throw new LineError(1, "It is not a file that `seatwise share` wrote.");
  if (Number(claimed.version) > VERSION)
    throw new LineError(first.number, "A newer Seatwise wrote it: upgrade to import it.");
  const { records } = parseLine(first, header);
  const share: Share = { sources: [], decisions: [], forgotten: [] };
  for (const line of lines) {
    const one = parseLine(line, record);
    if (one.type === "decision") share.decisions.push(withoutSecrets(one.decision));
    else if (one.type === "forgotten") share.forgotten.push(one);
    else share.sources.push({ ...one, facts: withoutPaths(one.facts).map(keptFact) });
  }
  const found = share.sources.length + share.decisions.length + share.forgotten.length;
  if (found !== records)
    throw new LineError(
      first.number,
      `It should hold ${records} records and holds ${found}: it was cut off or edited.`,
    );
  return share;
}

/** Checks all of the file before it returns any of it. */
export function readShare(path: string): Share {
  const refusal = (where: string, reason: string) => new UserError(`${where}: ${reason} Nothing was imported.`, 1);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(`There is no file at ${path}.`);
  if (stats.size > LARGEST_DOCUMENT) throw refusal(path, tooLarge("file", LARGEST_DOCUMENT));
  try {
    return parseShare(readText(path));
  } catch (error) {
    throw error instanceof LineError ? refusal(`${path}:${error.line}`, error.message) : error;
  }
}
