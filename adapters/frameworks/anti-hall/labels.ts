// anti-hall's agents run in workflows, and only their labels say what they are.

import { basename, dirname } from "node:path";
import { entriesOf, readJson } from "../../../ingest/read/files";
import type { DocumentReader, Project, RecordedLaunch, Report, Role, SeatedLaunch } from "../../../lib/model";
import { isSameHead } from "../../../lib/text/fields";
import { countOf, findFirst, getOrCreate, groupBy, objectOf, onlyValue, typedNameOf } from "../../../lib/util";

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

/** `<phase>`, `<phase>:<seat>` or `round-<n>:<seat>-<k>`. */
export function readLabel(launch: RecordedLaunch): Label | undefined {
  if (!launch.workflow) return undefined;
  const [stage = "", named, ...suffixes] = (launch.workflow.label.split("(")[0] ?? "").trim().split(":");
  const [phase, argues] = [ROUND.test(stage) ? undefined : stage, suffixes.includes("argue")];
  const forwarder = launch.type?.endsWith(FORWARDER) ? FORWARDER : undefined;
  if (!named || named === "respawn") return { seat: forwarder ?? "builder", role: "builder", phase, argues };
  if (named === "context-pack") return { seat: "context", role: "other", phase, argues };
  return { seat: forwarder ?? named.replace(/-\d+$/, ""), role: "gate", phase, argues };
}

const phasesByLabel = new WeakMap<Project, Map<string, string[]>>();

function phasesLabelled(project: Project, label: string): string[] {
  const phases = getOrCreate(phasesByLabel, project, () =>
    groupBy(
      project.itemFacts.flatMap(({ via, id }) => (via === "phase" ? id : [])),
      (id) => id.slice(id.indexOf("/") + 1).toLowerCase(),
    ),
  );
  return phases.get(label.toLowerCase()) ?? [];
}

/** Labels recur from plan to plan, so the plan that the session wrote comes first. */
function findPhase(launch: SeatedLaunch, phase: string, session: SeatedLaunch | undefined): string | undefined {
  const ids = phasesLabelled(launch.project, phase);
  const writes = (session?.work ?? []).flatMap(({ plan, at = 0 }) => {
    const id = plan && ids.find((known) => known.startsWith(`${plan}/`));
    return id ? [{ id, at }] : [];
  });
  return (writes.findLast(({ at }) => at <= launch.order) ?? writes[0])?.id ?? onlyValue(ids);
}

/** A phase is an item. A round of the review loop, or a gate that was run by hand, is on its branch's. */
export function findLabelledItem(launch: SeatedLaunch, session: SeatedLaunch | undefined) {
  const label = readLabel(launch);
  if (label?.phase) return { id: findPhase(launch, label.phase, session) };
  if (!label && launch.role !== "gate") return undefined;
  return { branch: launch.brief.branch ?? findFirst(launch.runs, ({ report }) => report?.branch) };
}

/** An argument is no verdict, and nor is a review of another head than the one asked for. */
export function discardsVerdict(launch: SeatedLaunch, { head }: Report): boolean {
  const asked = launch.brief.head;
  return readLabel(launch)?.argues === true || Boolean(head && asked && !isSameHead(head, asked));
}

/** anti-hall's STATE.json. A phase's own `status` is a self-report: only a locked gate makes it done. */
export const phasesReader: DocumentReader = {
  name: "anti-hall-phases",
  version: 1,
  read({ found, output }) {
    const state = objectOf(readJson(found.path));
    const escalations = countOf(state.escalations);
    for (const phase of entriesOf(state, "phases")) {
      const label = typedNameOf(phase.label);
      if (!label) continue;
      const id = `${basename(dirname(found.path))}/${label}`;
      const status = typedNameOf(phase.gate)?.toLowerCase() === "locked" ? "done" : "open";
      output.fact(label, { kind: "item", via: "phase", id, status, escalations }, Date.now());
    }
  },
};
