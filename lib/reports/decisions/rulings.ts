import { hasLanded } from "../../derive/escapes/escapes";
import { evidenceId, laterIdEvidence } from "../../derive/escapes/sign";
import type { Escape, Item, Ruling, Team } from "../../model";
import { findProject } from "../../model";
import { UserError } from "../../util";

const LONGEST_REASON = 1000;

export interface RulingRequest {
  action: Ruling["action"];
  item: string;
  reason: string;
  /** Needed only where several projects have such an item. */
  project?: string;
  /** Needed only where the item has several escapes. */
  escape?: string;
  /** For `record`: the later item that had to repair this one. */
  causedFix?: string;
}

function findItem(items: readonly Item[], id: string): Item {
  const [item, ...others] = items.filter((one) => one.id.toLowerCase() === id.trim().toLowerCase());
  if (!item) throw new UserError(`No item is named "${id}": \`seatwise items\` lists them.`);
  if (!others.length) return item;
  const projects = [item, ...others].map(({ project }) => project.id).join(", ");
  throw new UserError(`Several projects have an item "${id}": choose one with --project (${projects}).`);
}

function findEscape(item: Item, { action, escape: id }: RulingRequest): Escape {
  const open = item.escapes.filter(({ ruling }) => action !== "undo" || ruling);
  const [found, ...others] = id ? open.filter((one) => one.id === id.trim().toLowerCase()) : open;
  if (found && !others.length) return found;
  if (!open.length) throw new UserError(`${item.id} has no ${action === "undo" ? "ruling" : "escape"} to ${action}.`);
  const choices = open.map((one) => `${one.id}: ${one.status} ${one.kind}`).join("; ");
  const fault = id ? `no escape "${id}" to ${action}` : "several escapes";
  throw new UserError(`${item.id} has ${fault}: choose one with --escape (${choices}).`);
}

type Subject = Pick<Ruling, "escape" | "escapeKind" | "causedFix">;

function recordOn(item: Item, { causedFix, reason }: RulingRequest, team: Team): Subject {
  if (!hasLanded(item)) throw new UserError(`${item.id} is ${item.status}, and only a merged item can have an escape.`);
  // The same words make the same escape, so that recording it twice counts once.
  if (!causedFix) return { escape: evidenceId(`record ${reason.trim()}`), escapeKind: "recorded" };
  const later = findItem(
    team.items.filter(({ project }) => project === item.project),
    causedFix,
  );
  if (later === item) throw new UserError(`${item.id} cannot be its own fix: name the later item that repaired it.`);
  return { escape: laterIdEvidence(later.id), escapeKind: "recorded", causedFix: later.id };
}

/** The decision to store. Throws a `UserError` that says what to choose where the request is unclear. */
export function makeRuling(team: Team, request: RulingRequest, now: number): Ruling {
  const [action, reason] = [request.action, request.reason.trim()];
  if (!reason) throw new UserError("A ruling needs a reason.");
  if (reason.length > LONGEST_REASON) throw new UserError(`A reason can have at most ${LONGEST_REASON} characters.`);
  const project = request.project ? findProject(team, request.project) : undefined;
  const item = findItem(project ? team.items.filter((one) => one.project === project) : team.items, request.item);
  // The latest ruling stands, so this one must be later than one from a teammate whose clock runs ahead.
  const at = Math.max(now, (item.decisions.at(-1)?.at ?? 0) + 1);
  const ruling = { kind: "ruling", action, at, project: item.project.id, item: item.id, reason } as const;
  if (action === "record") return { ...ruling, ...recordOn(item, request, team) };
  const ruled = findEscape(item, request);
  return { ...ruling, escape: ruled.ruling?.escape ?? ruled.id, escapeKind: ruled.kind };
}
