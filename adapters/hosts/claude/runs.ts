import type { Report, Run, Vocabulary } from "../../../lib/model";
import { mergeReports, parseReport } from "../../../lib/text/report";
import { parseResult } from "../../../lib/text/result";
import { type LooseObject, textOf } from "../../../lib/util";

export interface RunsState {
  ended: Run[];
  at?: number;
  end?: number;
  /** The run's latest response: its key, what its text said, and whether it goes on with a tool call. */
  response?: number;
  said?: Report;
  callsTool?: boolean;
  /** A report that was handed back through a tool. */
  handed?: Report;
  /** WUWEI's gates write the full verdict to a file, and only mention it in their last message. */
  written?: Report;
}

/** Follows a subagent's runs, to find the report that each ends with. */
export class Runs {
  #state: RunsState;
  /** Most text is a remark between tool calls, so it is parsed only once it proves to be the last. */
  #texts: string[] = [];
  readonly #vocabulary: Vocabulary;

  constructor(vocabulary: Vocabulary, state: RunsState = { ended: [] }) {
    this.#vocabulary = vocabulary;
    this.#state = state;
  }

  touch(at: number | undefined): void {
    this.#state.at ??= at;
    if (at !== undefined && at > (this.#state.end ?? 0)) this.#state.end = at;
  }

  resume(at: number | undefined): void {
    this.#state = { ended: this.all(), at, end: at };
  }

  /** Whether a line of this response is news. After a compaction, earlier responses can be written again. */
  follows(key: number, isNew: boolean): boolean {
    const state = this.#state;
    if (!isNew) return key === state.response;
    state.response = key;
    state.said = undefined;
    state.callsTool = undefined;
    if (this.#texts.length) this.#texts = [];
    return true;
  }

  say(text: string): void {
    this.#texts.push(text);
  }

  callTool(name: unknown, input: LooseObject): void {
    this.#state.callsTool = true;
    if (this.#texts.length) this.#texts = [];
    if (name === "StructuredOutput") this.#state.handed = parseResult(input, this.#vocabulary);
    if (name === "SubagentHandback") {
      this.#state.handed = parseReport(textOf(input.message) ?? "", this.#vocabulary);
    }
  }

  writeVerdict(text: string): void {
    const report = parseReport(text, this.#vocabulary);
    if (report.verdict) this.#state.written = { ...report, foundIn: "verdict-file" };
  }

  state(): RunsState {
    const state = this.#state;
    for (const text of this.#texts.splice(0)) {
      const report = parseReport(text, this.#vocabulary);
      // A later block's opening words must not overrule a labelled verdict.
      const isWeaker = state.said?.verdict && report.foundIn === "first-line";
      state.said = isWeaker ? mergeReports(report, state.said) : mergeReports(state.said, report);
    }
    return state;
  }

  all(): Run[] {
    const { ended, at, end, said, callsTool, handed, written } = this.state();
    const final = handed ?? (callsTool ? undefined : said);
    const report = final && mergeReports(final, written);
    return [...ended, { at, end, report: report && Object.values(report).some(Boolean) ? report : undefined }];
  }
}
