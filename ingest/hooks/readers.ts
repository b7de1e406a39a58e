import type { DocumentReader, LogReader } from "../../lib/model/reader";
import { readText } from "../read/files";
import { containerEnd } from "../read/json/scan";
import { valuesIn } from "../read/json/values";
import type { Picked } from "../read/json/wanted";
import { holdsPayload, payloadsIn } from "./envelopes";
import { HookLog, type LogState } from "./log";
import { isOtherTool } from "./payloads";

/** Enough to pass over the events of other tools, which are nearly all of a log's bytes. */
const TOOL = { tool_name: true, payload: { tool_name: true }, data: { tool_name: true } } as const;

/** One JSON value on each line. */
export const hookLinesReader: LogReader<Picked<typeof TOOL>, LogState> = {
  name: "hook-lines",
  version: 1,
  wanted: TOOL,
  isRecord: holdsPayload,
  claims: (path) => /\.(?:jsonl|ndjson)$/i.test(path),
  start(reading, state) {
    const log = new HookLog(reading, state);
    return {
      add(record, line) {
        if (isOtherTool(record.tool_name ?? record.payload?.tool_name ?? record.data?.tool_name)) return;
        for (const logged of payloadsIn(line.whole())) log.add(logged);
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
