import { readCall } from "../../../ingest/read/fields";
import type { Sighting, Vocabulary } from "../../../lib/model";
import { type LooseObject, nameOf } from "../../../lib/util";
import { spawnedIn } from "./teams";

export const isAgentTool = (name: unknown): boolean => name === "Agent" || name === "Task";

/** The call, with what its result adds. */
export function answeredCall(call: Sighting | undefined, result: LooseObject, vocabulary: Vocabulary): Sighting {
  const sighting = call ?? readCall({ prompt: result.prompt, description: result.description }, vocabulary);
  const model = nameOf(result.resolvedModel);
  return {
    ...sighting,
    agent: nameOf(result.agentId),
    type: sighting.type ?? nameOf(result.agentType),
    ran: model ? { model } : undefined,
    ...spawnedIn(result, sighting.type),
  };
}
