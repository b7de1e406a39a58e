import type { Decision, Item, ItemStatus, Launch, Project, Team } from "../../model";
import { findProject, itemNamed } from "../../model";
import { UserError } from "../../util";

/** An empty `tier` or `status` gives it back to the records. An empty `item` unlinks the launch; a new one is created. */
type CorrectionRequest = { reason: string } & (
  | { kind: "link"; launch: string; item: string }
  | { kind: "tier"; project: string; item: string; tier: string }
  | { kind: "status"; project: string; item: string; status: ItemStatus | "" }
);

export function findItem(team: Team, project: Project, id: string): Item {
  const item = itemNamed(team, project, id.trim());
  if (!item) throw new UserError(`${project.name} has no item named "${id}".`);
  return item;
}

export function findLaunch(team: Team, key: string): Launch {
  const launch = team.launches.find((one) => one.key === key);
  if (!launch) throw new UserError("The store holds no such launch.");
  return launch;
}

/** The decision to store. Throws a `UserError` where the request names nothing that exists. */
export function makeCorrection(team: Team, request: CorrectionRequest, now: number): Decision {
  const reason = request.reason.trim();
  if (!reason) throw new UserError("A correction needs a reason.");
  if (request.kind === "link") {
    const { key, project } = findLaunch(team, request.launch);
    const item = request.item.trim() || null;
    return { kind: "link", launch: key, item, project: project.id, reason, at: now };
  }
  const { id, project, decisions } = findItem(team, findProject(team, request.project), request.item);
  // The latest decision stands, so this one must be later than one from a teammate whose clock runs ahead.
  const decided = { item: id, project: project.id, reason, at: Math.max(now, (decisions.at(-1)?.at ?? 0) + 1) };
  if (request.kind === "tier") return { kind: "tier", tier: request.tier.trim().toLowerCase() || null, ...decided };
  return { kind: "status", status: request.status || null, ...decided };
}
