// Finds hook logs, and reads each as JSON lines or as one document, whichever its logger wrote.
import { basename } from "node:path";
import type { DocumentReader, LogReader, Records } from "../../lib/model";
import { objectOf } from "../../lib/util";
import { readOpening, readText } from "../read/files";
import { containerEnd, isOneValue } from "../read/json/scan";
import { parseValues } from "../read/json/values";
import { HookLog, holdsPayload, type LogState, unwrapPayloads } from "./log";
import { isOtherTool } from "./payloads";

const SHORT_FIELDS = /(?:"\w+": ?(?:"[^"]*"|[\w.]+), ?){0,32}/.source;
/** The tool that a line's head names. The events of other tools are nearly all of a log's bytes. */
const TOOL_IN_HEAD = new RegExp(
  `^\\{${SHORT_FIELDS}(?:"(?:payload|data)": ?\\{${SHORT_FIELDS})?"tool_name": ?"([\\w-]+)"`,
);

/** One JSON value on each line. */
export const hookLinesReader: LogReader<LogState> = {
  name: "hook-lines",
  version: 3,
  isRecord: holdsPayload,
  claims: (path) => /\.(?:jsonl|ndjson)$/i.test(path),
  start(reading, state) {
    const log = new HookLog(reading, state);
    return {
      skim: (line) => isOtherTool(TOOL_IN_HEAD.exec(line)?.[1], reading.hosts) && isOneValue(line),
      add(record) {
        const tool = record.tool_name ?? objectOf(record.payload).tool_name ?? objectOf(record.data).tool_name;
        if (isOtherTool(tool, reading.hosts)) return;
        for (const logged of unwrapPayloads(record)) log.add(logged);
      },
      finish: () => log.state(),
    };
  },
};

/** Arrays that are rewritten whole, indented objects in a row, and a file for each payload. */
export const hookDocumentReader: DocumentReader = {
  name: "hook-document",
  version: 3,
  read(reading) {
    const text = readText(reading.found.path);
    if (!text.includes('"hook_event_name"')) return;
    const { values, damage } = parseValues(text, holdsPayload);
    const payloads = values.flatMap(({ value }) => unwrapPayloads(value));
    const log = new HookLog(reading, undefined, payloads.length === 1);
    for (const logged of payloads) log.add(logged);

    let [line, counted] = [1, 0];
    for (const { at, reason } of damage) {
      const isLast = at >= (values.at(-1)?.end ?? 0);
      // A last record that has not closed yet is still being written.
      if (isLast && !text.endsWith("\n") && containerEnd(text, at, text.length) < 0) break;
      line += text.slice(counted, at).split("\n").length - 1;
      counted = at;
      reading.output.problem(line, reason, true);
    }
  },
};

/** A folder of logs often holds the hooks' scripts too. */
const LOG_NAME = /\.(?:jsonl?|ndjson|log|txt|out)\b|^[^.]+$/i;
/** An array, an indented object or UTF-16, with one character for each byte. */
const DOCUMENT_OPENING = /^(?:\xef\xbb\xbf)?\s*(?:\[\s*[{\]]|\{ *\r?\n)|^\xff\xfe|^\xfe\xff/;

const readerOf = (path: string) =>
  /\.json$/i.test(path) || DOCUMENT_OPENING.test(readOpening(path, 64).toString("latin1"))
    ? hookDocumentReader
    : hookLinesReader;

export const hookLogs: Records = {
  readers: [hookLinesReader, hookDocumentReader],

  find(root, listFiles) {
    const files = listFiles(root);
    return files
      .filter((path) => files.length === 1 || LOG_NAME.test(basename(path)))
      .map((path) => ({ reader: readerOf(path).name, path }));
  },
};
