import { join } from "node:path";
import { isoOf } from "../lib/util";
import { type Choice, type PlannedItem, type Seat, type Story, tableSetting } from "./story/story";
import type { LedgerEvent } from "./workspace";
import { append } from "./writers/file";
import type { Filler } from "./writers/filler";
import type { Commit } from "./writers/history";
import { Transcript } from "./writers/transcript";

/** What the items of a story share, and add to, as they are played. */
export interface Stage extends Pick<Story, "steps" | "ownAgents"> {
  /** The one whose history is written. */
  repo: string;
  filler: Filler;
  events: LedgerEvent[];
  commits: Commit[];
  transcripts: Transcript[];
  /** Lines of the hook's log. */
  assignments: object[];
}

export interface Agent {
  id: string;
  seat: Seat;
  choice: Choice;
  /** What the ledger knows: the model that it started on, and the effort that was asked. */
  recorded: { model: string; effort: string };
  transcript: Transcript;
  runs: number;
}

const STEP = 6000;

/** Launches and runs the agents of one item, and writes what each record would see of them. */
export class Crew {
  now: number;

  constructor(
    private readonly stage: Stage,
    private readonly session: Transcript,
    private readonly item: PlannedItem,
  ) {
    this.now = item.startsAt;
  }

  /** Returns the new time. */
  wait(milliseconds: number): number {
    this.now += milliseconds;
    return this.now;
  }

  record(kind: string, data: object): void {
    this.stage.events.push({ at: this.wait(2000), kind, data });
  }

  /** `takeover` replaces the item's own choice for the seat. */
  launch(seat: Seat, takeover?: Choice): Agent {
    const { item, session } = this;
    const { filler } = this.stage;
    const { sessionId, cwd, file } = session.author;
    const choice = takeover ?? item.choices[seat] ?? {};
    const { asked = tableSetting(seat, item.tier), reason = null } = choice;
    const [ran, effort, alias] = [
      choice.overriddenBy ?? choice.assigned?.setting ?? asked,
      asked.effort,
      asked.model.split("-")[1],
    ];
    const [id, description] = [`a${filler.random.hex(16)}`, `${seat}: ${item.id}`];
    const type = this.stage.ownAgents.includes(seat) ? seat : `wuwei:${seat}`;
    const reasonLine = reason ? `Model reason: ${reason}\n` : "";
    const prompt = `Model: ${asked.model} ${effort} (${seat} ${item.tier})\n${reasonLine}Item: ${item.id}\n\n${filler.text("prose", 1200, 0.4)}`;

    const toolUseId = session.call(
      "Agent",
      { description, prompt, subagent_type: type, model: alias, effort },
      this.wait(5000),
    );
    const call = { session_id: sessionId, tool_use_id: toolUseId, cwd, host: "claude", timestamp: isoOf(this.now) };
    if (choice.assigned)
      this.stage.assignments.push({ hook_event_name: "SeatwiseAssigned", ...call, ...choice.assigned });
    const toolUseResult = { status: "async_launched", agentId: id, description, resolvedModel: ran.model, prompt };
    session.result(toolUseId, `agentId: ${id}`, this.now + 100, { toolUseResult });

    // As in real ledgers, only a first builder names its item.
    const named = seat === "builder" && !takeover ? item.id : null;
    const recorded = { model: ran.model, effort };
    this.record("seat.started", {
      agent: id,
      asked: alias,
      description,
      item: named,
      reason,
      role: seat,
      session: sessionId,
      ...recorded,
    });

    const base = join(file, "..", sessionId, "subagents", `agent-${id}`);
    append(
      `${base}.meta.json`,
      JSON.stringify({ agentType: type, description, toolUseId, spawnDepth: 1, model: alias }),
    );
    const transcript = new Transcript(filler, {
      file: `${base}.jsonl`,
      cwd,
      sessionId,
      agent: { id, type },
      setting: ran,
    });
    transcript.user(prompt, this.now);
    this.stage.transcripts.push(transcript);
    return { id, seat, choice, recorded, transcript, runs: 0 };
  }

  /** One run, which ends in `report` and, for a gate, in the ledger's `attest`. */
  run(agent: Agent, report: string, attest?: object): void {
    const { transcript, choice } = agent;
    const { filler, steps } = this.stage;
    const isResume = agent.runs++ > 0;
    if (isResume)
      transcript.user("Another round, please.", this.wait(5000), { isMeta: true, origin: { kind: "coordinator" } });
    const length = Math.ceil(filler.random.logNormal(isResume ? steps.later : steps.first, 0.5) * (choice.work ?? 1));
    for (let step = 0; step < length; step++) {
      transcript.work(this.wait(STEP));
      if (choice.fallsBackTo && step >= length * 0.8 - 1) transcript.author.setting = choice.fallsBackTo;
    }
    transcript.respond([{ type: "text", text: report }], this.wait(STEP));
    transcript.flush();
    if (attest) this.record("attest", attest);
    const { sessionId: session } = transcript.author;
    this.record("seat.stopped", {
      agent: agent.id,
      confidence: "medium",
      role: agent.seat,
      session,
      tokens: transcript.ledgerTokens,
    });
    this.session.work(this.wait(3000));
  }
}
