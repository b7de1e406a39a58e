// A source's responses as the store holds them. The keys stand apart, so that all can be compared without the rest.
import { type Packed, pack, summarise, unpackResponses } from "./packed";
import type { Response } from "./response";

export interface StoredResponses {
  /** `Packed`, as JSON and without its keys. */
  responses: string | null;
  /** 64-bit floats. */
  keys: Uint8Array | null;
}

export const keysIn = (bytes: Uint8Array | null): Float64Array => new Float64Array(new Uint8Array(bytes ?? []).buffer);

export function storeResponses(list: Response[]): { responses: string; keys: Uint8Array; summary: string } {
  const { lanes, responses, keys = [] } = pack(list);
  return {
    responses: JSON.stringify({ lanes, responses }),
    keys: new Uint8Array(new Float64Array(keys).buffer),
    summary: JSON.stringify(summarise(list)),
  };
}

export const restoreResponses = (stored: StoredResponses | undefined): Response[] =>
  stored?.responses
    ? unpackResponses({ ...(JSON.parse(stored.responses) as Packed), keys: [...keysIn(stored.keys)] })
    : [];
