// Whose conventions a project and each of its launches follow, and so whether a launch builds, gates or does neither.
import {
  type Config,
  type Framework,
  hasEdited,
  NO_FRAMEWORK,
  type Project,
  type ProjectRecords,
  type RecordedLaunch,
  type Role,
  type SeatedLaunch,
} from "../../model";

const GATE = /^sentinel-|review|audit|critic|verif|qa/;
const BUILDER = /build|implement|worker|develop|coder|engineer|executor/;

export const recogniseFrameworks = (
  { readers }: ProjectRecords,
  launches: readonly RecordedLaunch[],
  { frameworks }: Config,
): Framework[] =>
  frameworks.filter(
    ({ records, isUsedBy }) => records?.readers.some(({ name }) => readers.has(name)) || isUsedBy?.(launches),
  );

function decideRole(launch: RecordedLaunch, { seats }: Framework, config: Config): Role {
  const seat = launch.seat.toLowerCase();
  if (config.gates.includes(seat)) return "gate";
  if (config.builders.includes(seat)) return "builder";
  if (seat === "session" || seat === "overhead" || seats?.advisers?.includes(seat)) return "other";
  if (GATE.test(seat)) return "gate";
  if (BUILDER.test(seat)) return "builder";
  if (launch.isSession) return "other";
  const byFramework = seats?.roleOfUnnamed?.(launch);
  if (byFramework) return byFramework;
  if (hasEdited(launch)) return "builder";
  const gaveVerdict = launch.runs.some(
    ({ report }) => report?.foundIn === "verdict-line" || report?.foundIn === "json",
  );
  return gaveVerdict ? "gate" : "other";
}

/** A session becomes a builder later, if it edits on an item's branch. */
export function seatLaunch(
  launch: RecordedLaunch,
  project: Project,
  parent: RecordedLaunch | null,
  config: Config,
): SeatedLaunch {
  const framework = config.frameworks.find(({ claims }) => claims?.(launch)) ?? project.frameworks[0] ?? NO_FRAMEWORK;
  const assigned = framework.seats?.assigned?.(launch);
  const role = assigned?.role ?? decideRole(launch, framework, config);
  return { ...launch, project, framework, parent, seat: assigned?.seat ?? launch.seat, role };
}
