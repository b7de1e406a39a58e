import type { Report, Run, Vocabulary } from "../../../lib/model";
import { mergeReports, parseReport } from "../../../lib/text/report";
import { parseResult } from "../../../lib/text/result";
import { type LooseObject, textOf } from "../../../lib/util";
import type { sentIn } from "./teams";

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
  /** What a teammate has sent. Its last words are then seldom more than that it did. */
  sent?: Report;
  /** WUWEI's gates write the full verdict to a file, and only mention it in their last message. */
  written?: Report;
}

/** Opening words must not overrule an earlier verdict. */
const withLater = (earlier: Report | undefined, later: Report) =>
  earlier?.verdict && later.foundIn === "first-line" ? mergeReports(later, earlier) : mergeReports(earlier, later);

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

  /** To a peer, a message that opens with "Yes" or "No" is only an answer. */
  send({ text, isToLead }: ReturnType<typeof sentIn>): void {
    const report = parseReport(text ?? "", this.#vocabulary);
    const isLabelled = report.foundIn === "verdict-line" || report.foundIn === "json";
    if (text && (isToLead || isLabelled)) this.#state.sent = withLater(this.#state.sent, report);
  }

  /** What the agent says from here on answers no work, and leaves its report as it is. */
  close(): void {
    const report = this.#report();
    if (report?.verdict) this.#state.handed = report;
  }

  writeVerdict(text: string): void {
    const report = parseReport(text, this.#vocabulary);
    if (report.verdict) this.#state.written = { ...report, foundIn: "verdict-file" };
  }

  state(): RunsState {
    const state = this.#state;
    for (const text of this.#texts.splice(0)) state.said = withLater(state.said, parseReport(text, this.#vocabulary));
    return state;
  }

  all(): Run[] {
    const [report, { ended, at, end }] = [this.#report(), this.#state];
    return [...ended, { at, end, report: report && Object.values(report).some(Boolean) ? report : undefined }];
  }

  #report(): Report | undefined {
    const { said, callsTool, handed, sent, written } = this.state();
    const final = handed ?? mergeReports(callsTool ? undefined : said, sent);
    return final && mergeReports(final, written);
  }
}
