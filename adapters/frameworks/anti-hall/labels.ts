// anti-hall's agents run in workflows, and only their labels say what they are.

import type { Report } from "../../../lib/model/facts";
import type { Launch, Project, Role } from "../../../lib/model/team";
import { isSameHead } from "../../../lib/text/fields";
import { entryOf, groupBy, soleOf } from "../../../lib/util/collections";

const WORKFLOWS = /^(?:anti-hall:)?(?:ship-it|deadly-loop)/;
const ROUND = /^round-\d+$/;
/** Such a launch only forwards to Codex, so its setting is not the labelled seat's. */
export const FORWARDER = "codex-rescue";

interface Label {
  seat: string;
  role: Role;
  /** Absent in a round of the review loop. */
  phase?: string;
  argues: boolean;
}

export const isAntiHallWorkflow = ({ workflow }: Launch): boolean => WORKFLOWS.test(workflow?.name ?? "");

/** `<phase>`, `<phase>:<seat>` or `round-<n>:<seat>-<k>`. */
export function labelOf(launch: Launch): Label | undefined {
  if (launch.framework !== "anti-hall" || !launch.workflow) return undefined;
  const [stage = "", named, ...suffixes] = (launch.workflow.label.split("(")[0] ?? "").trim().split(":");
  const [phase, argues] = [ROUND.test(stage) ? undefined : stage, suffixes.includes("argue")];
  const forwarder = launch.type?.endsWith(FORWARDER) ? FORWARDER : undefined;
  if (!named || named === "respawn") return { seat: forwarder ?? "builder", role: "builder", phase, argues };
  if (named === "context-pack") return { seat: "context", role: "other", phase, argues };
  return { seat: forwarder ?? named.replace(/-\d+$/, ""), role: "gate", phase, argues };
}

const phasesByLabel = new WeakMap<Project, Map<string, string[]>>();

function phasesLabelled(project: Project, label: string): string[] {
  const phases = entryOf(phasesByLabel, project, () =>
    groupBy(
      project.itemFacts.flatMap(({ via, id }) => (via === "phase" ? id : [])),
      (id) => id.slice(id.indexOf("/") + 1).toLowerCase(),
    ),
  );
  return phases.get(label.toLowerCase()) ?? [];
}

/** Labels recur from plan to plan, so the plan that the session wrote comes first. */
export function phaseIdOf(launch: Launch, phase: string, session: Launch | undefined): string | undefined {
  const ids = phasesLabelled(launch.project, phase);
  const writes = (session?.work ?? []).flatMap(({ plan, at = 0 }) => {
    const id = plan && ids.find((known) => known.startsWith(`${plan}/`));
    return id ? [{ id, at }] : [];
  });
  return (writes.findLast(({ at }) => at <= launch.order) ?? writes[0])?.id ?? soleOf(ids);
}

/** An argument is no verdict, and nor is a review of another head than the one asked for. */
export function discardsVerdict(launch: Launch, { head, dialect }: Report): boolean {
  if (launch.framework !== "anti-hall") return dialect === "anti-hall";
  const asked = launch.brief.head;
  return labelOf(launch)?.argues === true || Boolean(head && asked && !isSameHead(head, asked));
}
