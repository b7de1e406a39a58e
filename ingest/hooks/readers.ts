import type { DocumentReader, LogReader } from "../../lib/model/reader";
import { objectOf } from "../../lib/util/loose";
import { readText } from "../read/files";
import { containerEnd, isOneValue } from "../read/json/scan";
import { valuesIn } from "../read/json/values";
import { holdsPayload, payloadsIn } from "./envelopes";
import { HookLog, type LogState } from "./log";
import { isOtherTool } from "./payloads";

const SHORT_FIELDS = /(?:"\w+": ?(?:"[^"]*"|[\w.]+), ?){0,32}/.source;
/** The tool that a line's head names. The events of other tools are nearly all of a log's bytes. */
const TOOL_IN_HEAD = new RegExp(
  `^\\{${SHORT_FIELDS}(?:"(?:payload|data)": ?\\{${SHORT_FIELDS})?"tool_name": ?"([\\w-]+)"`,
);

/** One JSON value on each line. */
export const hookLinesReader: LogReader<LogState> = {
  name: "hook-lines",
  version: 1,
  isRecord: holdsPayload,
  claims: (path) => /\.(?:jsonl|ndjson)$/i.test(path),
  start(reading, state) {
    const log = new HookLog(reading, state);
    return {
      skim: (line) => isOtherTool(TOOL_IN_HEAD.exec(line)?.[1], reading.hosts) && isOneValue(line),
      add(record) {
        const tool = record.tool_name ?? objectOf(record.payload).tool_name ?? objectOf(record.data).tool_name;
        if (isOtherTool(tool, reading.hosts)) return;
        for (const logged of payloadsIn(record)) log.add(logged);
      },
      finish: () => log.state(),
    };
  },
};

/** Arrays that are rewritten whole, indented objects in a row, and a file for each payload. */
export const hookDocumentReader: DocumentReader = {
  name: "hook-document",
  version: 1,
  read(reading) {
    const text = readText(reading.found.path);
    if (!text.includes('"hook_event_name"')) return;
    const { values, damage } = valuesIn(text, holdsPayload);
    const payloads = values.flatMap(({ value }) => payloadsIn(value));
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
