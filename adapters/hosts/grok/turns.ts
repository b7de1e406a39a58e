import { tokensWithCacheInInput } from "../../../ingest/read/fields";
import type { Response, Sighting } from "../../../lib/model";
import { UNFINISHED } from "../../../lib/model";
import type { LooseObject } from "../../../lib/util";
import { countOf, hashOf, isObject, nameOf, objectOf } from "../../../lib/util";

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
