import { tokensWithCacheInInput } from "../../../ingest/read/fields";
import type { Sighting } from "../../../lib/model/facts";
import { type Response, UNFINISHED } from "../../../lib/model/usage/response";
import { hashOf } from "../../../lib/util/hash";
import { countOf, isObject, type LooseObject, nameOf, objectOf } from "../../../lib/util/loose";

/** Grok counts a whole turn, by model. */
export function responsesOf(completed: LooseObject, actor: string, ran: Sighting["ran"], at: number): Response[] {
  const { usage } = completed;
  if (!isObject(usage)) return [];
  const byModel = Object.entries(objectOf(usage.modelUsage));
  const parts = byModel.length ? byModel : [[ran?.model, usage] as const];
  return parts.map(([name, part]) => {
    const [model, counts] = [nameOf(name) ?? null, objectOf(part)];
    // The summary's effort is that of the latest model. Another model's was never recorded.
    const effort = model === ran?.model ? (ran?.effort ?? null) : null;
    return {
      key: hashOf(`${actor} ${nameOf(completed.prompt_id) ?? at} ${model}`),
      producer: { actor, kind: "turn", model, effort },
      at,
      end: at,
      tokens: tokensWithCacheInInput({
        input: counts.inputTokens,
        cacheRead: counts.cachedReadTokens,
        cacheWrite: counts.cacheCreationTokens,
        output: counts.outputTokens,
      }),
      requests: countOf(counts.modelCalls) ?? 1,
      flags: (usage.usageIsIncomplete ?? completed.usageIsIncomplete) === true ? UNFINISHED : 0,
    };
  });
}
