// Cursor's transcripts hold no tokens, model, effort or tool results.

import { readBrief, readCall, readReport, textIn, writtenLines } from "../../../ingest/read/fields";
import { pathParts } from "../../../ingest/read/files";
import { WorkLog, type WorkState } from "../../../ingest/read/work-log";
import type { Fold, LogReader, Reading, Run, Sighting } from "../../../lib/model";
import { dashed, isObject, type LooseObject, listOf, nameOf, objectOf, timeOf } from "../../../lib/util";

export const TRANSCRIPTS = "agent-transcripts";

/** `<project>/agent-transcripts/<session>/<session>.jsonl`, and beside it `subagents/<agent>.jsonl`. */
export function namedByPath(path: string): { project?: string; session: string; agent: string } {
  const parts = pathParts(path);
  const agent = (parts.at(-1) ?? "").replace(/\.jsonl$/i, "");
  const session = (parts.at(-2) === "subagents" && parts.at(-3)) || agent;
  return { project: parts[parts.lastIndexOf(TRANSCRIPTS) - 1], session, agent };
}

/** The project's name cannot be turned back into a path. But a path that a tool used can be checked against it. */
export function projectFolderOf(path: string, project: string): string | undefined {
  const name = dashed(project);
  if (!/^(?:[a-z]:)?[\\/]/i.test(path) || !dashed(path).startsWith(name)) return undefined;
  const ends = [...path.matchAll(/[\\/]|$/g)].map(({ index }) => index);
  return ends.map((end) => path.slice(0, end)).find((folder) => dashed(folder) === name);
}

// A user's line: the query, and the only time that a Cursor transcript holds.

const [OPEN, CLOSE] = ["<user_query>", "</user_query>"];
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIMESTAMP =
  /<timestamp>\w+, ([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (?:at )?(\d\d?):(\d\d)\s?([ap]m)? \(UTC(?:([+-])(\d\d?):?(\d\d)?)?\)/i;

export function queryIn(text: string): string | undefined {
  const [start, end] = [text.indexOf(OPEN), text.lastIndexOf(CLOSE)];
  return start < 0 ? undefined : text.slice(start + OPEN.length, end < start ? undefined : end);
}

/** `Monday, Dec 14, 2026, 9:06 AM (UTC+2)`, which `Date.parse` would take for local time. */
export function timeIn(text: string): number | undefined {
  const [, name = "", day, year, hour, minute, half, sign, hours = 0, minutes = 0] = TIMESTAMP.exec(text) ?? [];
  const month = MONTHS.indexOf(name.toLowerCase());
  if (month < 0) return undefined;
  const clock = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1);
  return timeOf(Date.UTC(Number(year), month, Number(day), clock, Number(minute) - offset));
}

interface State extends Pick<Sighting, "brief" | "cwd"> {
  /** One for each query. */
  runs: Run[];
  calls: number;
  steps?: WorkState;
}

const AGENT_TOOLS = new Set<unknown>(["Task", "Subagent"]);
const EDIT_TOOLS = new Set<unknown>(["Write", "StrReplace", "Edit", "MultiEdit", "ApplyPatch", "Delete"]);

const isLine = (value: unknown) => isObject(value) && typeof value.role === "string" && isObject(value.message);

class Transcript implements Fold<State> {
  readonly #reading: Reading;
  readonly #state: State;
  readonly #named: ReturnType<typeof namedByPath>;
  readonly #isSession: boolean;
  readonly #work: WorkLog;

  constructor(reading: Reading, state: State = { runs: [], calls: 0 }) {
    this.#reading = reading;
    this.#state = state;
    this.#named = namedByPath(reading.found.path);
    this.#isSession = this.#named.agent === this.#named.session;
    this.#work = new WorkLog(reading.vocabulary, state.steps);
  }

  add(record: LooseObject): void {
    const { content } = objectOf(record.message);
    const run = this.#state.runs.at(-1);
    if (record.role === "user") this.#ask(textIn(content));
    else if (run && record.role === "assistant") this.#answer(run, content);
    else if (run && record.type === "turn_ended" && /error|abort/.test(nameOf(record.status) ?? ""))
      run.report = undefined;
  }

  finish(): State {
    const { runs, brief, cwd } = this.#state;
    const { session, agent } = this.#named;
    const own = this.#isSession ? { isSession: true } : { runs };
    const [at, end, work] = [runs[0]?.at, runs.at(-1)?.at, this.#work.done()];
    const sighting = { session, agent, ...own, at, end, brief, cwd, work, unmetered: true };
    if (runs.length)
      this.#reading.output.fact(agent, { kind: "sighting", via: "transcript", host: "cursor", ...sighting });
    return { ...this.#state, steps: this.#work.state };
  }

  #ask(text: string): void {
    const { runs } = this.#state;
    const query = queryIn(text) ?? (runs.length ? undefined : text);
    if (query === undefined) return;
    if (runs.length === 0) this.#state.brief = readBrief(query, this.#reading.vocabulary, this.#isSession);
    runs.push({ at: timeIn(text) });
    this.#work.prompt(query, timeIn(text), this.#isSession);
  }

  #answer(run: Run, content: unknown): void {
    const tools = listOf(content)
      .map(objectOf)
      .filter((part) => part.type === "tool_use");
    for (const tool of tools) this.#use(tool.name, objectOf(tool.input), run.at);
    if (this.#isSession) return;
    // Text before a tool call is a remark, and so is all that came before it.
    run.report = tools.length ? undefined : readReport(textIn(content), this.#reading.vocabulary);
  }

  #use(name: unknown, input: LooseObject, at: number | undefined): void {
    const { session, agent, project } = this.#named;
    const path = nameOf(input.path ?? input.file_path ?? input.working_directory ?? input.target_directory);
    if (path && project) this.#state.cwd ??= projectFolderOf(path, project);
    if (EDIT_TOOLS.has(name)) this.#work.edit(path, at, writtenLines(input));
    // No result is kept, so a command is taken to have worked.
    this.#work.run("command", input.command, at);
    this.#work.answer("command", { output: "", hasFailed: false }, at);
    if (!AGENT_TOOLS.has(name) || input.resume) return;
    const call = { ...readCall(input, this.#reading.vocabulary), session, parent: this.#isSession ? undefined : agent };
    // Calls have no time of their own. A millisecond each keeps them in order.
    const order = this.#state.calls++;
    this.#reading.output.fact(`call ${order}`, { ...call, host: "cursor", at: at && at + order });
    this.#work.interrupt();
  }
}

export const transcriptReader: LogReader<State> = {
  name: "cursor-transcript",
  version: 3,
  isRecord: isLine,
  claims: (path) => path.includes(TRANSCRIPTS),
  start: (reading, state) => new Transcript(reading, state),
};
