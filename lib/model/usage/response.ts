import type { Tokens } from "./tokens";

/**
 * `replaced`: an attempt that a fallback model took over. `turn`: the sum of a run, where a host keeps no more.
 * `unlisted`: what the client counted and no response shows.
 */
export type UsageKind = "response" | "compaction" | "advisor" | "replaced" | "turn" | "unlisted";

/** What many responses of a file have in common. */
export interface Producer {
  /** The key of the sighting, in the same source, of the agent that made them. */
  actor: string;
  model: string | null;
  effort: string | null;
  kind: UsageKind;
  fast?: boolean;
  usOnly?: boolean;
}

export const isSameProducer = (a: Producer, b: Producer): boolean =>
  a === b ||
  (a.actor === b.actor &&
    a.model === b.model &&
    a.effort === b.effort &&
    a.kind === b.kind &&
    a.fast === b.fast &&
    a.usOnly === b.usOnly);

/** No line of it has a final output count. */
export const UNFINISHED = 1;
/** Its id may recur, so in another agent's file it is a copy only at the same time. */
export const WEAK_ID = 2;
/** This file also holds the request, so it is no copy. */
export const REQUESTED_HERE = 4;
/** It was in the file before that was replaced, and has not been seen since. */
export const VANISHED = 8;

/** One sighting of a response. */
export interface Response {
  /** `hashOf` its id: equal in every file that holds it. */
  key: number;
  producer: Producer;
  /** Its first and last line. 0 where the record has no time. */
  at: number;
  end: number;
  tokens: Tokens;
  requests: number;
  flags: number;
}

/** Responses of one producer, summed. They share a quarter of an hour and a price band, so one day and one rate. */
export interface Usage {
  producer: Producer;
  at: number;
  end: number;
  tokens: Tokens;
  requests: number;
  firstContext: number;
  peakContext: number;
  unfinished: boolean;
  /** Web searches, which have a price of their own. */
  searches?: number;
}

/** Folds another sighting of the same response into `known`. The largest output is the true one. */
export function mergeResponse(known: Response, other: Response): void {
  if (other.tokens.output > known.tokens.output) {
    known.tokens = other.tokens;
    known.requests = other.requests;
    if (other.producer.actor === known.producer.actor) known.producer = other.producer;
  }
  if (other.at && (!known.at || other.at < known.at)) known.at = other.at;
  if (other.end > known.end) known.end = other.end;
  known.flags = ((known.flags | other.flags) & ~UNFINISHED) | (known.flags & other.flags & UNFINISHED);
}
