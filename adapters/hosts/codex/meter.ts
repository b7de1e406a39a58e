import { tokensWithCacheInInput } from "../../../ingest/read/fields";
import { type Output, type Tokens, totalOf } from "../../../lib/model";
import { hashOf, type LooseObject, nameOf, objectOf } from "../../../lib/util";

export interface MeterState {
  turn?: string;
  model?: string;
  effort?: string;
  /** Codex's fast mode, which no usage line shows. */
  fast?: boolean;
  /** The running total of the latest `token_count`. */
  total?: string;
  /** This turn has usage records, which say more than its counts. */
  hasRecords?: boolean;
  /** The keys of this turn's counts, withdrawn if a record follows. */
  counted: number[];
}

const FAST_TIERS = new Set<unknown>(["priority", "fast"]);

function tokensIn(usage: unknown): Tokens {
  const counts = objectOf(usage);
  return tokensWithCacheInInput({
    input: counts.input_tokens,
    output: counts.output_tokens,
    cacheRead: counts.cached_input_tokens,
    cacheWrite: counts.cache_write_input_tokens,
  });
}

const spelt = ({ input, output, cacheRead, cacheWrite5m }: Tokens) => `${input} ${output} ${cacheRead} ${cacheWrite5m}`;

/** Counts a thread's responses. One file can hold both of Codex's formats, so each turn decides for itself. */
export class Meter {
  readonly state: MeterState;
  readonly #output: Output;
  readonly #thread: string;

  constructor(output: Output, thread: string, state: MeterState = { counted: [] }) {
    this.#output = output;
    this.#thread = thread;
    this.state = state;
  }

  enter(id: unknown): void {
    const turn = nameOf(id);
    if (turn && turn !== this.state.turn) Object.assign(this.state, { turn, hasRecords: undefined, counted: [] });
  }

  context(payload: LooseObject): void {
    this.enter(payload.turn_id);
    this.state.model = nameOf(payload.model);
    this.state.effort = nameOf(payload.effort);
  }

  applySettings({ thread_settings: settings }: LooseObject): void {
    this.state.fast = FAST_TIERS.has(objectOf(settings).service_tier) || undefined;
  }

  record(payload: LooseObject, at: number): void {
    if (!payload.usage) return;
    this.enter(payload.turn_id);
    this.state.hasRecords = true;
    for (const key of this.state.counted.splice(0)) this.#output.dropResponse(key);
    const tokens = tokensIn(payload.usage);
    // With the thread, because a gateway may give every response one id.
    const id = `${this.#thread} ${nameOf(payload.response_id) ?? `${at} ${spelt(tokens)}`}`;
    this.#put(hashOf(id), tokens, nameOf(payload.model), at);
  }

  /** Follows the running total. One that has not moved marks a repeat or an estimate. */
  moves({ info }: LooseObject): boolean {
    const total = objectOf(info).total_token_usage;
    if (!total) return false;
    const before = this.state.total;
    this.state.total = spelt(tokensIn(total));
    return this.state.total !== before;
  }

  count(payload: LooseObject, at: number): void {
    const last = objectOf(payload.info).last_token_usage;
    if (!this.moves(payload) || this.state.hasRecords || !last) return;
    const tokens = tokensIn(last);
    if (totalOf(tokens) === 0) return;
    const key = hashOf(`${this.#thread} ${this.state.total} ${spelt(tokens)}`);
    this.state.counted.push(key);
    this.#put(key, tokens, undefined, at);
  }

  #put(key: number, tokens: Tokens, model: string | undefined, at: number): void {
    const setting = { model: model ?? this.state.model ?? null, effort: this.state.effort ?? null };
    const producer = { actor: this.#thread, kind: "response" as const, ...setting, fast: this.state.fast };
    this.#output.response({ key, producer, at, end: at, tokens, requests: 1, flags: 0 });
  }
}
