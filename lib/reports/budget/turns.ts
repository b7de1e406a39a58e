import type { Launch, PricedUsage } from "../../model/launch";
import { contextOf } from "../../model/usage/tokens";

/** A turn is one response. Compactions, advisor calls and replaced attempts cost tokens but are no turns. */
export interface Turns {
  launch: Launch;
  turns: number;
  /** The sum of its turns' contexts. */
  processed: number;
  cacheRead: number;
  /** Both are null where the host keeps only the sum of a run. */
  startContext: number | null;
  peakContext: number | null;
}

/** Null where no record shows its turns. */
export function turnsOf(launch: Launch): Turns | null {
  let [turns, processed, cacheRead, peak, isSummed] = [0, 0, 0, 0, false];
  let first: PricedUsage | undefined;
  for (const usage of launch.usage) {
    const { kind } = usage.producer;
    if (kind !== "response" && kind !== "turn") continue;
    if (usage.requests === 0) return null;
    turns += usage.requests;
    processed += contextOf(usage.tokens);
    cacheRead += usage.tokens.cacheRead;
    peak = Math.max(peak, usage.peakContext);
    isSummed ||= kind === "turn";
    if (!first || usage.at < first.at) first = usage;
  }
  if (!first) return null;
  const [startContext, peakContext] = isSummed ? [null, null] : [first.firstContext, peak];
  return { launch, turns, processed, cacheRead, startContext, peakContext };
}
