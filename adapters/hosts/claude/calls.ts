import type { Vocabulary } from "../../../lib/model/config";
import type { Sighting } from "../../../lib/model/facts";
import { parseBrief } from "../../../lib/text/brief";
import { type LooseObject, labelOf, nameOf, textOf } from "../../../lib/util/loose";

export const isAgentTool = (name: unknown): boolean => name === "Agent" || name === "Task";

export function askedIn(record: LooseObject): Sighting["asked"] {
  const [model, effort] = [nameOf(record.model), nameOf(record.effort)];
  return model || effort ? { model, effort } : undefined;
}

/** What a parent asked for, from the input of its call. */
export function callIn(input: LooseObject, vocabulary: Vocabulary): Sighting {
  const prompt = textOf(input.prompt);
  return {
    kind: "sighting",
    via: "call",
    type: nameOf(input.subagent_type),
    description: labelOf(input.description),
    asked: askedIn(input),
    brief: prompt ? parseBrief(prompt, vocabulary) : undefined,
  };
}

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
