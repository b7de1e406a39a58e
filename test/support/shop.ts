// One project's records, written as its hosts write them, so that a test of the audit runs through the real readers.

import { utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { ledgerText } from "../../demo/workspace";
import { writeHistory } from "../../demo/writers/history";
import { parseFilter } from "../../lib/model";
import { runAudit } from "../../lib/reports/audit/audit";
import { DAY } from "../../lib/util";
import { jsonLines } from "./claude";
import { setting } from "./invented-team";
import { teamFrom, tempFolder, writeFiles } from "./seatwise";

const START = Date.UTC(2026, 10, 1, 9);
const SESSION = "11111111-1111-4111-8111-111111111111";
const TRANSCRIPT = `projects/shop/${SESSION}`;

const familyWord = (words) => words.replace(/^claude-([a-z]+)\S*/, "$1");

export const agentFile = (name, keys) => `---\nname: ${name}\n${keys.split(", ").join("\n")}\n---\n`;

export class Shop {
  folder = tempFolder();
  sources = { claude: join(this.folder, "claude"), workspace: join(this.folder, "project") };
  now = START;
  #session = [];
  #agents = new Map();
  #events = [];
  #commits = [];
  #count = 0;

  constructor({ session = "opus high", transcripts = true } = {}) {
    Object.assign(this, { sessionSetting: session, transcripts });
    writeFiles(this.sources.workspace, { "README.md": "" });
    writeFiles(this.sources.claude, { "projects/README.md": "" });
  }

  /** Day 0 is 2026-11-01. */
  day(day) {
    this.now = START + day * DAY;
    return this;
  }

  /** A file of the project, saved now. */
  save(path, text) {
    writeFiles(this.sources.workspace, { [path]: text });
    const [file, at] = [join(this.sources.workspace, path), new Date(this.#tick())];
    for (const changed of [file, dirname(file)]) utimesSync(changed, at, at);
    return this;
  }

  log(kind, data) {
    this.#events.push({ at: this.#tick(), kind, data });
    return this;
  }

  /** `ran` and `call` are as "opus high". By default the call asks for what ran, by its family word. */
  launch(
    id,
    type,
    ran,
    { call = familyWord(ran), brief = "", item, description, label, run = "wf_1", meta, ...first } = {},
  ) {
    const prompt = `${brief}\n${item ? `Item: ${item}` : ""}`;
    const [model, effort] = call?.split(" ") ?? [];
    const toolUseId = `toolu_${id}`;
    const folder = `${TRANSCRIPT}/subagents${label ? `/workflows/${run}` : ""}`;
    const agent = { id, type, ran, folder, label, run, lines: [], meta: { agentType: type, toolUseId, ...meta } };
    this.#agents.set(id, agent);
    if (!label) {
      const input = { subagent_type: type, prompt, description, model, effort };
      this.#session.push(
        this.#response({ ran: this.sessionSetting }, [{ type: "tool_use", id: toolUseId, name: "Agent", input }]),
      );
    }
    agent.lines.push(this.#line({ type: "user", agentId: id, message: { role: "user", content: prompt } }));
    return this.#run(agent, first);
  }

  /** The session was started with `--agent`. */
  startAs(type) {
    this.#session.push(this.#line({ type: "agent-setting", agentSetting: type }));
    return this;
  }

  /** A turn of the session's own. */
  answer(turn) {
    this.#session.push(this.#response({ ran: this.sessionSetting }, [{ type: "text", text: "Done." }], turn));
    return this;
  }

  resume(id, run = {}) {
    const agent = this.#agents.get(id);
    const message = { role: "user", content: "Again." };
    agent.lines.push(this.#line({ type: "user", agentId: id, origin: { kind: "coordinator" }, message }));
    return this.#run(agent, run);
  }

  /** A verdict in WUWEI's ledger, from an agent that was launched. */
  attest(agent, item, head, verdict, { blocking = verdict === "FIX" ? 1 : 0, confidence = "medium" } = {}) {
    const role = this.#agents.get(agent).type.replace("wuwei:", "");
    const gate = role.replace("sentinel-", "");
    return this.log("attest", {
      agent,
      session: SESSION,
      role,
      gate,
      item,
      head: head.repeat(40),
      verdict,
      blocking,
      confidence,
    });
  }

  merge(id, { reverted = false } = {}) {
    const pr = ++this.#count;
    const commit = { at: this.#tick(), message: `feat: ${id} (#${pr})\n`, files: { [`${pr}.ts`]: "export {};\n" } };
    const message = (shaOf) => `Revert "feat: ${id}"\n\nThis reverts commit ${shaOf(commit)}.\n`;
    this.#commits.push(commit, ...(reverted ? [{ at: this.#tick(), message, files: { [`${pr}.ts`]: null } }] : []));
    return this.log("item.done", { id, reason: `merged as acme/shop#${pr}` });
  }

  /** Merged WUWEI items, each with one launch of a seat. The first `escapes` of them are reverted. */
  merged(count, seat, tier, ran, { escapes = 0, ...launch } = {}) {
    for (let index = 0; index < count; index++) {
      const id = `item-${++this.#count}`;
      this.log("item.added", { id, tier, repo: "acme/shop" });
      this.launch(`by-${id}`, `wuwei:${seat}`, ran, { item: id, ...launch }).merge(id, { reverted: index < escapes });
    }
    return this;
  }

  /** Reads what is written so far into one store, which keeps every version of a table that it saw. */
  async team({ git = true } = {}) {
    if (this.transcripts) this.#writeTranscripts();
    if (this.#events.length)
      writeFiles(this.sources.workspace, { ".wuwei/ledger/0a1b2c3d.jsonl": ledgerText(this.#events) });
    if (git && this.#commits.length && !this.sources.repo) {
      this.sources.repo = join(this.folder, "repo");
      writeHistory(this.sources.repo, "https://github.com/acme/shop.git", this.#commits);
    }
    return teamFrom(this.sources, { db: join(this.folder, "store.db") });
  }

  /** `ask(team, filter)` on the records so far. */
  async read(ask, { git, ...filter } = {}) {
    const team = await this.team({ git });
    return ask(team, parseFilter(filter, team));
  }

  /** The findings of one kind, each as its subject, cause and detail. */
  async findings(kind, filter = {}) {
    const { groups } = await this.read(runAudit, filter);
    return groups
      .filter((group) => group.kind === kind)
      .flatMap((group) => group.findings.toReversed())
      .map(({ launch, itemId, cause, detail }) => ({ on: launch?.agentId ?? itemId, cause, detail }));
  }

  async subjects(kind, filter = {}) {
    return (await this.findings(kind, filter)).map(({ on }) => on).sort();
  }

  #tick() {
    this.now += 2000;
    return this.now;
  }

  #line(body) {
    const timestamp = new Date(this.#tick()).toISOString();
    return {
      ...body,
      uuid: `u${this.now}-${++this.#count}`,
      timestamp,
      sessionId: SESSION,
      cwd: this.sources.workspace,
      gitBranch: "main",
    };
  }

  #response({ id: agentId, ran }, content, { on = ran, input = 0, read = 0, write = 0, output = 0, iterations } = {}) {
    const { model, effort } = setting(on);
    const usage = {
      input_tokens: input,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: write,
      output_tokens: output,
      iterations,
    };
    const id = `msg_${++this.#count}`;
    const message = { id, model, role: "assistant", content, stop_reason: "end_turn", usage };
    return this.#line({ type: "assistant", agentId, requestId: `req_${id}`, effort: effort ?? undefined, message });
  }

  #run(agent, { turns = [{ output: 1000 }], report = "Done.", edits = false }) {
    const edit = {
      type: "tool_use",
      id: `toolu_${++this.#count}`,
      name: "Edit",
      input: { file_path: `${this.sources.workspace}/a.ts` },
    };
    const result = { role: "user", content: [{ type: "tool_result", tool_use_id: edit.id, content: "ok" }] };
    if (edits)
      agent.lines.push(this.#response(agent, [edit]), this.#line({ type: "user", agentId: agent.id, message: result }));
    for (const turn of turns) agent.lines.push(this.#response(agent, [{ type: "text", text: report }], turn));
    return this;
  }

  #writeTranscripts() {
    const files = { [`${TRANSCRIPT}.jsonl`]: jsonLines(this.#session) };
    const runs = {};
    for (const { id, folder, lines, meta, label, run } of this.#agents.values()) {
      files[`${folder}/agent-${id}.jsonl`] = jsonLines(lines);
      files[`${folder}/agent-${id}.meta.json`] = JSON.stringify(meta);
      if (label) runs[run] = [...(runs[run] ?? []), { agentId: id, label }];
    }
    for (const [runId, workflowProgress] of Object.entries(runs)) {
      files[`${TRANSCRIPT}/workflows/${runId}.json`] = JSON.stringify({
        runId,
        workflowName: "ship-it",
        workflowProgress,
      });
    }
    writeFiles(this.sources.claude, files);
  }
}

/** A launch that only WUWEI's ledger saw. */
export function logLaunch(
  shop,
  agent,
  role,
  ran,
  { item = null, tokens = 1000, asked = familyWord(ran).split(" ")[0] } = {},
) {
  const seat = { agent, role, session: SESSION };
  return shop.log("seat.started", { ...seat, ...setting(ran), asked, item }).log("seat.stopped", { ...seat, tokens });
}
