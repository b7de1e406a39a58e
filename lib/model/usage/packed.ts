// Responses and their sums as the store and a share file hold them: rows of numbers, with each producer written once.

import { countUpTo, groupBy, unique } from "../../util";
import type { Fact, Work } from "../facts";
import { bandOf } from "./bands";
import { isSameProducer, type Producer, type Response, UNFINISHED, type Usage } from "./response";
import { addTokens, contextOf, type Tokens } from "./tokens";

type TokenRow = [input: number, output: number, cacheRead: number, cacheWrite5m: number, cacheWrite1h: number];
/** Each row's time is counted from that of the row before, which keeps the numbers short. */
type Head = [producer: number, sinceLast: number, span: number, requests: number, ...TokenRow];
type ResponseRow = [...Head, flags: number];
type UsageRow = [...Head, unfinished: number, firstContext: number, peakContext: number];

export interface Packed {
  lanes: Producer[];
  responses?: ResponseRow[];
  /** One for each response. */
  keys?: number[];
  sums?: UsageRow[];
}

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_HOUR = 900_000;

class Lanes {
  readonly list: Producer[] = [];
  readonly #indexes = new Map<string, number>();
  #last = -1;

  indexOf(producer: Producer): number {
    const last = this.#last < 0 ? undefined : this.list[this.#last];
    if (last && isSameProducer(last, producer)) return this.#last;
    const key = [producer.actor, producer.model, producer.effort, producer.kind, producer.fast, producer.usOnly].join(
      "\n",
    );
    this.#last = this.#indexes.get(key) ?? this.list.push(producer) - 1;
    this.#indexes.set(key, this.#last);
    return this.#last;
  }
}

/** The times at which an agent's work may pass from one item to the next, in order. No sum reaches over one. */
export function findCuts(work: readonly Work[]): number[] {
  const times = work.flatMap(({ did, at, end = at }) => {
    if (did === "gap") return [at ?? 0, (end ?? 0) + 1].filter(Boolean);
    if (did === "commit") return end === undefined ? [] : end + 1;
    return at !== undefined && (did === "prompt" || did === "switch") ? at : [];
  });
  return unique(times).sort((a, b) => a - b);
}

export const cutsOfSource = (facts: readonly Fact[]): number[] =>
  findCuts(facts.flatMap((fact) => (fact.kind === "sighting" && fact.work) || []));

export function sumResponses(responses: Iterable<Response>, cuts: readonly number[] = []): Usage[] {
  return [...groupBy(responses, ({ at }) => countUpTo(cuts, at)).values()].flatMap(sumAlike);
}

function sumAlike(responses: Response[]): Usage[] {
  const lanes = new Lanes();
  const sums = new Map<number, Usage>();
  for (const { producer, at, tokens, requests, flags } of responses) {
    const context = contextOf(tokens);
    const unfinished = (flags & UNFINISHED) !== 0;
    // Turns stay apart, since each is priced by its own mean context.
    const slot =
      producer.kind === "turn"
        ? -1 - sums.size
        : (lanes.indexOf(producer) * 2 ** 23 + Math.floor(at / QUARTER_HOUR)) * 8 + bandOf(context);
    const sum = sums.get(slot);
    if (!sum) {
      sums.set(slot, {
        producer,
        at,
        end: at,
        tokens: { ...tokens },
        requests,
        firstContext: context,
        peakContext: context,
        unfinished,
      });
      continue;
    }
    addTokens(sum.tokens, tokens);
    sum.requests += requests;
    sum.unfinished ||= unfinished;
    if (at < sum.at) [sum.at, sum.firstContext] = [at, context];
    if (at > sum.end) sum.end = at;
    if (context > sum.peakContext) sum.peakContext = context;
  }
  return [...sums.values()];
}

function packRow(
  { producer, at, end, requests, tokens }: Response | Usage,
  lanes: Lanes,
  last: number,
  flags: number,
): ResponseRow {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h } = tokens;
  return [
    lanes.indexOf(producer),
    at - last,
    end - at,
    requests,
    input,
    output,
    cacheRead,
    cacheWrite5m,
    cacheWrite1h,
    flags,
  ];
}

export function pack(responses: Response[], sums: Usage[] = []): Packed {
  const lanes = new Lanes();
  const packed: Packed = { lanes: lanes.list };
  if (responses.length) {
    packed.responses = responses.map((one, index) => packRow(one, lanes, responses[index - 1]?.at ?? 0, one.flags));
    packed.keys = responses.map(({ key }) => key);
  }
  if (sums.length) {
    packed.sums = sums.map((sum, index) => [
      ...packRow(sum, lanes, sums[index - 1]?.at ?? 0, Number(sum.unfinished)),
      sum.firstContext,
      sum.peakContext,
    ]);
  }
  return packed;
}

const tokensOf = (row: ResponseRow | UsageRow): Tokens => ({
  input: row[4],
  output: row[5],
  cacheRead: row[6],
  cacheWrite5m: row[7],
  cacheWrite1h: row[8],
});

export function unpackResponses({ lanes, responses = [], keys = [] }: Packed): Response[] {
  let at = 0;
  return responses.map((row, index) => {
    at += row[1];
    const [key, producer] = [keys[index] as number, lanes[row[0]] as Producer];
    return { key, producer, at, end: at + row[2], tokens: tokensOf(row), requests: row[3], flags: row[9] };
  });
}

export function unpackSums({ lanes, sums = [] }: Packed): Usage[] {
  let at = 0;
  return sums.map((row) => {
    at += row[1];
    return {
      producer: lanes[row[0]] as Producer,
      at,
      end: at + row[2],
      tokens: tokensOf(row),
      requests: row[3],
      firstContext: row[10],
      peakContext: row[11],
      unfinished: row[9] === 1,
    };
  });
}

/** What a report loads of a source: the responses that other sources hold too, and the sums of the rest. */
export function summarise(responses: Response[], cuts: number[], sharedKeys?: Set<number>): Packed {
  if (!sharedKeys) return pack([], sumResponses(responses, cuts));
  const isShared = (response: Response) => sharedKeys.has(response.key);
  return pack(
    responses.filter(isShared),
    sumResponses(
      responses.filter((response) => !isShared(response)),
      cuts,
    ),
  );
}

// A source's responses as the store holds them. The keys stand apart, so that all can be compared without the rest.

export interface StoredResponses {
  /** `Packed`, as JSON and without its keys. */
  responses: string | null;
  /** 64-bit floats. */
  keys: Uint8Array | null;
}

export const keysIn = (bytes: Uint8Array | null): Float64Array => new Float64Array(new Uint8Array(bytes ?? []).buffer);

export function storeResponses(
  list: Response[],
  cuts: number[] = [],
): { responses: string; keys: Uint8Array; summary: string } {
  const { lanes, responses, keys = [] } = pack(list);
  return {
    responses: JSON.stringify({ lanes, responses }),
    keys: new Uint8Array(new Float64Array(keys).buffer),
    summary: JSON.stringify(summarise(list, cuts)),
  };
}

export const restoreResponses = (stored: StoredResponses | undefined): Response[] =>
  stored?.responses
    ? unpackResponses({ ...(JSON.parse(stored.responses) as Packed), keys: [...keysIn(stored.keys)] })
    : [];
