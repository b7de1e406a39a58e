// `cost-state` lines: the client's own running totals, written when it exits.
import type { Sighting, Tally } from "../../../lib/model";
import { countOf, type LooseObject, nameOf, objectOf, timeOf } from "../../../lib/util";
import { tokensIn } from "./responses";

function entryIn(model: string, usage: LooseObject): Tally["models"][number] {
  const tokens = tokensIn({
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_input_tokens: usage.cacheReadInputTokens,
    cache_creation_input_tokens: usage.cacheCreationInputTokens,
    cache_creation: {
      ephemeral_5m_input_tokens: usage.cacheCreationEphemeral5mInputTokens,
      ephemeral_1h_input_tokens: usage.cacheCreationEphemeral1hInputTokens,
    },
  });
  const { costUSD } = usage;
  const cost = typeof costUSD === "number" && costUSD >= 0 && Number.isFinite(costUSD) ? costUSD : undefined;
  return { model, tokens, searches: countOf(usage.webSearchRequests) || undefined, cost };
}

/** Adds the line to the session's tallies. The client at times writes one twice. */
export function addTally(session: Sighting, line: LooseObject): void {
  const models = Object.entries(objectOf(line.modelUsage))
    .filter(([model]) => nameOf(model))
    .map(([model, usage]) => entryIn(model, objectOf(usage)));
  if (!models.length) return;
  const tally = {
    models,
    since: timeOf(line.startTime),
    at: session.end,
    isGuess: line.hasUnknownModelCost === true || undefined,
  };
  session.tallies ??= [];
  const last = session.tallies.at(-1);
  if (last && last.resumedAt === undefined && last.since === tally.since) session.tallies.pop();
  session.tallies.push(tally);
}

/** What follows a tally is not in it. */
export function noteResume(session: Sighting, at: number | undefined): void {
  const last = session.tallies?.at(-1);
  if (last && at !== undefined && at > (last.at ?? 0)) last.resumedAt ??= at;
}
