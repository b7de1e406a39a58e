import { callIn } from "../../../ingest/read/fields";
import type { Sighting } from "../../../lib/model/facts";
import type { Vocabulary } from "../../../lib/model/vocabulary";
import { type LooseObject, nameOf } from "../../../lib/util/loose";

export const isAgentTool = (name: unknown): boolean => name === "Agent" || name === "Task";

/** The call, with what its result adds. */
export function answeredCall(call: Sighting | undefined, result: LooseObject, vocabulary: Vocabulary): Sighting {
  const sighting = call ?? callIn({ prompt: result.prompt, description: result.description }, vocabulary);
  const model = nameOf(result.resolvedModel);
  return {
    ...sighting,
    agent: nameOf(result.agentId),
    type: sighting.type ?? nameOf(result.agentType),
    ran: model ? { model } : undefined,
  };
}
