import { FORWARDER, labelOf } from "../../../adapters/frameworks/anti-hall/labels";
import type { Config } from "../../model/config";
import type { Launch, Role } from "../../model/team";

const GATE = /^sentinel-|review|audit|critic|verif|qa/;
const BUILDER = /build|implement|worker|develop|coder|engineer|executor/;
/** They may edit a plan or quote a verdict, and neither builds nor gates. */
const ADVISERS: Partial<Record<Launch["framework"], RegExp>> = {
  wuwei: /^(?:lead|shepherd|steward)$/,
  harness: /^advisor$/,
};

export const hasEdited = (launch: Launch): boolean => launch.work.some(({ did }) => did === "edit");

function roleOf(launch: Launch, config: Config): Role {
  const seat = launch.seat.toLowerCase();
  if (config.gates.includes(seat)) return "gate";
  if (config.builders.includes(seat)) return "builder";
  if (seat === "session" || seat === "overhead" || ADVISERS[launch.framework]?.test(seat)) return "other";
  if (GATE.test(seat)) return "gate";
  if (BUILDER.test(seat)) return "builder";
  if (launch.framework === "wuwei") return "other";
  if (hasEdited(launch)) return "builder";
  const isLabelled = launch.runs.some(({ report }) => report?.foundIn === "verdict-line" || report?.foundIn === "json");
  const forwardsReview =
    launch.framework === "anti-hall" && seat === FORWARDER && launch.runs.some(({ report }) => report?.verdict);
  return isLabelled || forwardsReview ? "gate" : "other";
}

/** A session becomes a builder later, if it edits on an item's branch. */
export function assignRole(launch: Launch, config: Config): void {
  const label = labelOf(launch);
  if (label) launch.seat = label.seat;
  launch.role = label?.role ?? roleOf(launch, config);
}
