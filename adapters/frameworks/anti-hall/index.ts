import { findInWorkspace } from "../../../ingest/find/workspace";
import { type Framework, hasEdited, type RecordedLaunch } from "../../../lib/model";
import { checkNamedModel, checkRounds } from "./checks";
import { discardsVerdict, FORWARDER, findLabelledItem, phasesReader, readLabel } from "./labels";
import { table } from "./table";

const WORKFLOWS = /^(?:anti-hall:)?(?:ship-it|deadly-loop)/;
const BLOCKED = /^\W*(?:[Vv]erdict\W+|VERDICT\W+)?BLOCKED\b(?!: none)/;

const isInWorkflow = ({ workflow }: RecordedLaunch) => WORKFLOWS.test(workflow?.name ?? "");

const forwardsReview = (launch: RecordedLaunch) =>
  launch.seat.toLowerCase() === FORWARDER && !hasEdited(launch) && launch.runs.some(({ report }) => report?.verdict);

export const antiHall: Framework = {
  name: "anti-hall",
  folder: ".anti-hall",
  records: {
    readers: [phasesReader],
    find: (root, listFiles) => findInWorkspace(root, listFiles)(".anti-hall/ship-it", phasesReader, /STATE\.json$/),
  },
  dialect: {
    ownFiles: /(?:^|[\\/])\.anti-hall[\\/](?!worktrees)/,
    phasesFile: /\.anti-hall[\\/]ship-it[\\/]([^\\/\s]{1,200})[\\/]STATE\.json/,
    findVerdict: (lines) =>
      lines.some((line) => BLOCKED.test(line))
        ? { verdict: "ESCALATE", foundIn: "labelled-line", dialect: "anti-hall" }
        : undefined,
  },
  isUsedBy: (launches) => launches.some(isInWorkflow),
  claims: isInWorkflow,
  seats: {
    assigned: readLabel,
    roleOfUnnamed: (launch) => (forwardsReview(launch) ? "gate" : undefined),
    requiresGate: true,
    sessionsOnlyDirect: true,
  },
  links: { findItem: findLabelledItem, discardsVerdict },
  table,
  diversity: { seats: ["reviewer"] },
  checks: { launch: checkNamedModel, item: checkRounds },
};
