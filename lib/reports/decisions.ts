// Turns what the steward asks for into a decision to store, or says why it cannot be made.

import { hasLanded } from "../derive/escapes/escapes";
import { evidenceId, laterIdEvidence } from "../derive/escapes/sign";
import {
  type Correction,
  type Decision,
  type Escape,
  findProject,
  type Item,
  type ItemStatus,
  itemNamed,
  type Launch,
  launchWithKey,
  type Project,
  type Ruling,
  type Span,
  spanOfPart,
  standingCorrections,
  type Team,
} from "../model";
import { UserError } from "../util";

/** With no `part`, it is about the whole launch. An undo names the correction by its time. */
type LinkRequest = { launch: string } & (
  | { kind: "link"; item: string; part?: Span }
  | { kind: "undo-link"; correction: number }
);

/** An empty `tier` or `status` gives it back to the records. An empty `item` unlinks the launch; a new one is created. */
type CorrectionRequest = { reason: string } & (
  | LinkRequest
  | { kind: "tier"; project: string; item: string; tier: string }
  | { kind: "status"; project: string; item: string; status: ItemStatus | "" }
);

export function findItem(team: Team, project: Project, id: string): Item {
  const item = itemNamed(team, project, id.trim());
  if (!item) throw new UserError(`${project.name} has no item named "${id}".`);
  return item;
}

export function findLaunch(team: Team, key: string): Launch {
  const launch = launchWithKey(team, key);
  if (!launch) throw new UserError("The store holds no such launch.");
  return launch;
}

/** The latest decision stands, so a new one must be later than one from a teammate whose clock runs ahead. */
const decisionTime = (earlier: readonly Decision[], now: number) => Math.max(now, (earlier.at(-1)?.at ?? 0) + 1);

/** The id of the project's own item, or of a new one. Another project's would come back as a second of that name. */
function linkedId(team: Team, project: Project, id: string): string {
  const own = itemNamed(team, project, id);
  const other = own ? undefined : team.projects.find((one) => itemNamed(team, one, id));
  if (!other) return own?.id ?? id;
  throw new UserError(`${id} is an item of ${other.name}. This launch can only be linked within ${project.name}.`);
}

function correctLink(team: Team, launch: Launch, request: LinkRequest): Pick<Correction, "item" | "part" | "isUndo"> {
  if (request.kind === "undo-link") {
    const undone = standingCorrections(launch.corrections).find(({ at }) => at === request.correction);
    if (!undone) throw new UserError("That correction no longer stands.");
    return { ...(undone.part && { part: undone.part }), item: null, isUndo: true };
  }
  const [id, { part }] = [request.item.trim(), request];
  if (part && (part.to < part.from || !launch.parts.some((one) => spanOfPart(launch, one)?.from === part.from)))
    throw new UserError("The launch no longer has that part: choose it again.");
  return { ...(part && { part }), item: id ? linkedId(team, launch.project, id) : null };
}

/** The decision to store. Throws a `UserError` where the request names nothing that exists. */
export function makeCorrection(team: Team, request: CorrectionRequest, now: number): Decision {
  const reason = request.reason.trim();
  if (!reason) throw new UserError("A correction needs a reason.");
  if (request.kind === "link" || request.kind === "undo-link") {
    const launch = findLaunch(team, request.launch);
    const decided = { project: launch.project.id, reason, at: decisionTime(launch.corrections, now) };
    return { kind: "link", launch: launch.key, ...correctLink(team, launch, request), ...decided };
  }
  const item = findItem(team, findProject(team, request.project), request.item);
  const decided = { item: item.id, project: item.project.id, reason, at: decisionTime(item.decisions, now) };
  if (request.kind === "tier") return { kind: "tier", tier: request.tier.trim().toLowerCase() || null, ...decided };
  return { kind: "status", status: request.status || null, ...decided };
}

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

function pickItem(items: readonly Item[], id: string): Item {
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
  const later = pickItem(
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
  const item = pickItem(project ? team.items.filter((one) => one.project === project) : team.items, request.item);
  const at = decisionTime(item.decisions, now);
  const ruling = { kind: "ruling", action, at, project: item.project.id, item: item.id, reason } as const;
  if (action === "record") return { ...ruling, ...recordOn(item, request, team) };
  const ruled = findEscape(item, request);
  return { ...ruling, escape: ruled.ruling?.escape ?? ruled.id, escapeKind: ruled.kind };
}
