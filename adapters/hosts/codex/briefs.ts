// What a thread was asked, and what it asks of the agents that it spawns.
import { askedIn, textIn } from "../../../ingest/read/fields";
import type { Sighting, Vocabulary } from "../../../lib/model";
import { parseBrief } from "../../../lib/text/brief";
import { type LooseObject, listOf, nameOf, objectOf, parsedOrUndefined, textOf } from "../../../lib/util";

/** What the client says in the user's name. */
const INJECTED = /^\s{0,8}(?:# AGENTS\.md|<(?:\w+_(?:context|instructions|notification|aborted)|skill)>)/;
const ENCRYPTED = /^gAAAAA[\w=-]+$/;
const PAYLOAD = "Payload:";

/** The words of a user's message, or of another agent's. Empty where they are encrypted or the client's own. */
export function promptIn(message: LooseObject): string {
  if (message.type === "agent_message") {
    const text = textIn(message.content);
    return text.includes(PAYLOAD) ? text.slice(text.indexOf(PAYLOAD) + PAYLOAD.length).trim() : text;
  }
  return textIn(listOf(message.content).filter((part) => !INJECTED.test(textOf(objectOf(part).text) ?? "")));
}

export const objectIn = (json: unknown): LooseObject => objectOf(parsedOrUndefined(textOf(json) ?? ""));

export function spawnIn(call: LooseObject, vocabulary: Vocabulary): Partial<Sighting> {
  const input = objectIn(call.arguments);
  const message = textOf(input.message);
  return {
    type: nameOf(input.agent_type),
    asked: askedIn({ model: input.model, effort: input.reasoning_effort }),
    forked: input.fork_context === true || input.fork_turns === "all" || undefined,
    brief: message && !ENCRYPTED.test(message) ? parseBrief(message, vocabulary) : undefined,
  };
}

/** Undefined for a spawn that was refused. */
export function spawnedIn(result: LooseObject): Pick<Sighting, "agent" | "task"> | undefined {
  const output = objectIn(textIn(result.output));
  const [agent, task] = [nameOf(output.agent_id), nameOf(output.task_name)];
  return agent || task ? { agent, task } : undefined;
}
