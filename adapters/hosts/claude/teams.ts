// Agent teams. A teammate goes by a nickname, and hears and reports by message.

import type { Sighting } from "../../../lib/model";
import { hashOf, type LooseObject, nameOf, objectOf, parsedOrUndefined, textOf } from "../../../lib/util";

const LEAD = "team-lead";
const [OPENING, CLOSING] = ["<teammate-message", "</teammate-message>"];

/** The seat of a teammate that was given no agent type. */
export const UNTYPED_TEAMMATE = "general-purpose";

/** What a teammate's call and its own records have in common. */
function teammateId(name: unknown, team: unknown): number | undefined {
  return nameOf(name) && nameOf(team) && name !== LEAD ? hashOf(`${name}@${team}`) : undefined;
}

/** A teammate in a pane of its own writes what looks like a session's transcript. */
export const teammateOfLine = (line: LooseObject): number | undefined => teammateId(line.agentName, line.teamName);

export const isSpawn = (result: LooseObject): boolean => result.status === "teammate_spawned";

/** What the result of its call adds to that call. Nothing for any other result. */
export function spawnedIn(result: LooseObject, askedType: string | undefined): Partial<Sighting> {
  if (!isSpawn(result)) return {};
  const teammate = teammateId(result.name, result.team_name) ?? hashOf(nameOf(result.teammate_id) ?? "");
  return { teammate, type: askedType ?? nameOf(result.agent_type) ?? UNTYPED_TEAMMATE };
}

/** In its meta file, `agentType` is the nickname and `model` is the client's own choice. */
export function teammateInMeta(meta: LooseObject): Partial<Sighting> {
  if (meta.taskKind !== "in_process_teammate") return {};
  const type = nameOf(meta.spawnedAgentType) ?? nameOf(meta.customAgentType) ?? UNTYPED_TEAMMATE;
  return { teammate: teammateId(meta.name ?? meta.agentType, meta.teamName), type, asked: undefined };
}

export const opensWithMessage = (text: string): boolean => text.trimStart().startsWith(OPENING);

/** The client's own signals, such as a request to shut down, are JSON. Only an assignment gives work. */
function isSignal(message: string): boolean {
  const type = message.startsWith("{") && objectOf(parsedOrUndefined(message)).type;
  return typeof type === "string" && type !== "task_assignment";
}

/** The messages of a user line, unwrapped and as one text. Empty where all are signals, and undefined where it has none. */
export function messagesIn(text: string): string | undefined {
  const wrapped = text.split(OPENING).slice(1);
  if (!wrapped.length) return undefined;
  return wrapped
    .map((part) => {
      const whole = part.split(CLOSING)[0] ?? "";
      return whole.slice(/^(?:\s+[\w-]+="[^"]*")*\s*>/.exec(whole)?.[0].length ?? whole.indexOf(">") + 1).trim();
    })
    .filter((message) => !isSignal(message))
    .join("\n\n");
}

/** A `SendMessage` call's text. Older clients name its fields `recipient` and `content`. */
export function sentIn(input: LooseObject): { text: string | undefined; isToLead: boolean } {
  return { text: textOf(input.message ?? input.content), isToLead: (input.to ?? input.recipient) === LEAD };
}
