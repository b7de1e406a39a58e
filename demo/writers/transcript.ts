import { addTokens, noTokens, type Tokens } from "../../lib/model";
import { append } from "./file";
import type { Filler } from "./filler";

export interface Author {
  file: string;
  cwd: string;
  sessionId: string;
  /** Absent for a top-level session. */
  agent?: { id: string; type: string };
  /** What its next response runs on. */
  setting: { model: string; effort: string };
}

type Block = { type: string } & Record<string, unknown>;

const COMPACTED_ABOVE = 300_000;
const COMPACTED_TO = 40_000;

const usageOf = (spent: Tokens, output: number) => ({
  input_tokens: spent.input,
  cache_creation_input_tokens: spent.cacheWrite5m + spent.cacheWrite1h,
  cache_read_input_tokens: spent.cacheRead,
  output_tokens: output,
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: "standard",
  cache_creation: { ephemeral_1h_input_tokens: spent.cacheWrite1h, ephemeral_5m_input_tokens: spent.cacheWrite5m },
  inference_geo: "",
  iterations: [],
  speed: "standard",
});

/** One agent's transcript in Claude Code's layout, with the true sums of what it holds. Nothing is saved until `flush`. */
export class Transcript {
  readonly tokens = noTokens();
  /** As WUWEI counts: input and output over every line, repeats included. */
  ledgerTokens = 0;
  #context: number;
  #unsaved = "";
  #parent: string | null = null;

  constructor(
    private readonly filler: Filler,
    readonly author: Author,
  ) {
    this.#context = filler.random.int(18_000, 30_000);
  }

  user(content: string | Block[], at: number, extras?: object): void {
    this.#line({ promptId: this.filler.random.uuid(), type: "user", message: { role: "user", content } }, at, extras);
  }

  /** A response is one line for each block. In a subagent's file only the last holds the final output count. */
  respond(blocks: Block[], at: number): void {
    const { random } = this.filler;
    const { agent, setting } = this.author;
    const written = random.int(300, 4000);
    const spent = { ...noTokens(), input: random.int(1, 40), output: random.int(60, 1800), cacheRead: this.#context };
    spent[agent ? "cacheWrite5m" : "cacheWrite1h"] = written;
    const [id, requestId] = [`msg_01${random.base62(22)}`, `req_01${random.base62(22)}`];
    const stop = blocks.at(-1)?.type === "tool_use" ? "tool_use" : "end_turn";
    for (const [index, block] of blocks.entries()) {
      const isFinal = !agent || index === blocks.length - 1;
      const usage = usageOf(spent, isFinal ? spent.output : 3);
      const ending = { stop_reason: isFinal ? stop : null, stop_sequence: null, stop_details: null, usage };
      const message = { model: setting.model, id, type: "message", role: "assistant", content: [block], ...ending };
      const body = { message, apiBlockIndex: index, requestId, attributionAgent: agent?.type, type: "assistant" };
      this.#line(body, at + index, { effort: setting.effort });
      this.ledgerTokens += usage.input_tokens + usage.output_tokens;
    }
    this.#context = this.#context > COMPACTED_ABOVE ? COMPACTED_TO : this.#context + written;
    addTokens(this.tokens, spent);
  }

  /** Returns the call's id. */
  call(name: string, input: object, at: number): string {
    const { filler } = this;
    const id = `toolu_01${filler.random.base62(22)}`;
    const blocks: Block[] = [];
    if (filler.random.chance(0.58))
      blocks.push({ type: "thinking", thinking: "", signature: filler.text("signature", 1150, 1.05) });
    if (filler.random.chance(0.34)) blocks.push({ type: "text", text: filler.text("prose", 300, 1.2) });
    this.respond([...blocks, { type: "tool_use", id, name, input }], at);
    return id;
  }

  result(callId: string, content: string, at: number, extras?: object): void {
    this.user([{ tool_use_id: callId, type: "tool_result", content }], at, extras);
  }

  /** One edit or search, with its result. */
  work(at: number): void {
    const { filler } = this;
    const file_path = `${this.author.cwd}/src/${filler.words(1)}.ts`;
    const edit = () => ({
      file_path,
      old_string: filler.text("code", 250, 1.2),
      new_string: filler.text("code", 500, 1.3),
    });
    const search = () => ({ command: `grep -rn "${filler.words(2)}" src`, description: filler.words(5) });
    const id = filler.random.chance(0.3) ? this.call("Edit", edit(), at) : this.call("Bash", search(), at);
    this.result(id, filler.text("code", 1250, 1.35), at + 900);
    if (filler.random.chance(0.28)) {
      const attachment = { type: "hook_success", content: filler.text("code", 400, 1.7) };
      this.#line({ attachment, type: "attachment" }, at + 950);
    }
  }

  flush(): void {
    append(this.author.file, this.#unsaved);
    this.#unsaved = "";
  }

  #line(body: object, at: number, extras?: object): void {
    const { agent, cwd, sessionId } = this.author;
    const uuid = this.filler.random.uuid();
    const head = { parentUuid: this.#parent, isSidechain: agent !== undefined, agentId: agent?.id };
    const tail = { userType: "external", entrypoint: "cli", cwd, sessionId, version: "2.1.263", gitBranch: "main" };
    const timestamp = new Date(at).toISOString();
    this.#unsaved += `${JSON.stringify({ ...head, ...body, uuid, timestamp, ...extras, ...tail })}\n`;
    this.#parent = uuid;
  }
}
