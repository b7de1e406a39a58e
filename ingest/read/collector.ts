import type { SourceReading } from "../../db/writes/save-readings";
import {
  cutsOfSource,
  type Fact,
  mergeResponse,
  type Output,
  type Problem,
  type Response,
  restoreResponses,
  type StoredResponses,
  storeResponses,
  VANISHED,
} from "../../lib/model";
import { keptFact } from "../../lib/text/secrets";
import { earliest } from "../../lib/util";

const MOST_PROBLEMS_LISTED = 100;

export interface Damage {
  skippedLines: number;
  problems: Problem[];
}

export type Collected = Pick<SourceReading, "firstAt" | "facts" | "responses" | "folders" | "isCut">;

/** Gathers what a reader finds in one source. Every stored fact passes through here, and loses its secrets. */
export class Collector implements Output {
  damage: Damage = { skippedLines: 0, problems: [] };
  wantsRetry = false;
  readonly #facts = new Map<string, { key: string; fact: Fact; asOf: number }>();
  readonly #responses = new Map<number, Response>();
  #lastSkipped: number | null = null;

  /** `stored`: the responses of earlier reads, which stay whatever has become of the file. */
  constructor(stored?: StoredResponses) {
    for (const response of restoreResponses(stored)) this.#responses.set(response.key, response);
  }

  get hasFacts(): boolean {
    return this.#facts.size > 0;
  }

  /** Before reading from the start, so that the reader meets each response as new. */
  startAnew(): void {
    for (const response of this.#responses.values()) response.flags |= VANISHED;
  }

  fact(key: string, fact: Fact, asOf = ("end" in fact ? fact.end : undefined) ?? fact.at ?? 0): void {
    if (asOf >= (this.#facts.get(key)?.asOf ?? 0)) this.#facts.set(key, { key, fact, asOf });
  }

  response(response: Response): boolean {
    const known = this.#responses.get(response.key);
    if (known && !(known.flags & VANISHED)) {
      mergeResponse(known, response);
      return false;
    }
    if (known) mergeResponse(response, { ...known, producer: response.producer, flags: known.flags & ~VANISHED });
    this.#responses.set(response.key, response);
    return true;
  }

  dropResponse(key: number): void {
    this.#responses.delete(key);
  }

  retry(): void {
    this.wantsRetry = true;
  }

  problem(line: number | null, reason: string, lostData = false): void {
    if (lostData && line !== null && line === this.#lastSkipped) return;
    if (lostData) {
      this.damage.skippedLines++;
      this.#lastSkipped = line;
    }
    if (this.damage.problems.length < MOST_PROBLEMS_LISTED) this.damage.problems.push({ line, reason });
  }

  collected(): Collected {
    const collected: Collected = { firstAt: null, facts: [], folders: [] };
    for (const found of this.#facts.values()) {
      const { key, fact, asOf } = keptFact(found);
      collected.facts.push([key, Math.round(asOf), JSON.stringify(fact)]);
      if (fact.kind === "sighting" && fact.cwd) collected.folders.push(fact.cwd);
      if (fact.kind === "sighting" || fact.kind === "verdict" || fact.kind === "item") {
        collected.firstAt = earliest(collected.firstAt, fact.at);
      }
    }
    const cuts = cutsOfSource([...this.#facts.values()].map(({ fact }) => fact));
    if (this.#responses.size) collected.responses = storeResponses([...this.#responses.values()], cuts);
    for (const { flags } of this.#responses.values()) if (flags & VANISHED) collected.isCut = true;
    return collected;
  }
}
