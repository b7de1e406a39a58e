import type { Sighting } from "../../model/facts";
import type { Usage } from "../../model/usage/response";
import { contextOf, TOKEN_CLASSES, totalOf } from "../../model/usage/tokens";

function less(usage: Usage, included: Usage): Usage {
  const tokens = { ...usage.tokens };
  for (const name of TOKEN_CLASSES) tokens[name] = Math.max(0, tokens[name] - included.tokens[name]);
  const [requests, context] = [Math.max(0, usage.requests - included.requests), contextOf(tokens)];
  return { ...usage, tokens, requests, firstContext: context, peakContext: context };
}

/**
 * On some hosts a turn's counts include the subagents that finished within it. This takes them out, model by model.
 * `usageOf` gives an agent's usage as recorded, with its own subagents still in it.
 */
export function withoutIncluded(
  usage: Usage[],
  includes: NonNullable<Sighting["includes"]>,
  usageOf: (agent: string) => Usage[],
): Usage[] {
  const slotOf = (at: number, { producer }: Usage) => `${at} ${producer.model}`;
  const own = [...usage];
  const indexes = new Map(usage.map((turn, index) => [slotOf(turn.at, turn), index]));
  // An agent that was resumed is named by several turns, and each of its own is in only one of them.
  const taken = new Set<Usage>();
  for (const { agent, at } of includes) {
    for (const included of usageOf(agent)) {
      const index = indexes.get(slotOf(at, included)) ?? -1;
      const turn = own[index];
      if (!turn || included.end > at || taken.has(included)) continue;
      taken.add(included);
      own[index] = less(turn, included);
    }
  }
  return own.filter(({ tokens }) => totalOf(tokens) > 0);
}
