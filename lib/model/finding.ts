import type { Item } from "./item";
import type { Part } from "./launch";
import type { Project } from "./project";

/** Gravest first. A fault breaks the team's own table or rules; advice is ours, or the vendor's. */
export const KINDS = {
  floor: { title: "Below a floor", level: "fault" },
  "flattened-table": { title: "A setting overrides the table", level: "fault" },
  "asked-not-ran": { title: "Ran on another setting than asked", level: "fault" },
  "unexplained-departure": { title: "Off the table with no reason", level: "fault" },
  "approved-with-blocker": { title: "Approved with a blocking finding", level: "fault" },
  "self-review": { title: "Reviewed its own work", level: "fault" },
  "missing-gate": { title: "A final round lacked a gate", level: "fault" },
  "too-many-rounds": { title: "A review loop ran too long", level: "fault" },
  "unnamed-model": { title: "Spawned with no model named", level: "fault" },
  "wrong-seat": { title: "Work went to the wrong seat", level: "fault" },
  "nested-agents": { title: "Agents may start agents", level: "fault" },
  "open-agent-file": { title: "An agent file sets no limits", level: "fault" },
  "max-effort": { title: "Max effort where it rarely pays", level: "advice" },
  "same-model-gates": { title: "No gate on another model than the builder's", level: "advice" },
  "no-step-up": { title: "No step up after a failed fix round", level: "advice" },
  "fork-ignores-setting": { title: "A fork ignored the asked setting", level: "advice" },
  "unaccepted-effort": { title: "An effort that the model does not accept", level: "advice" },
  "small-context": { title: "A session on a model with a small context", level: "advice" },
  "model-before-effort": { title: "A cheaper model tried before a lower effort", level: "advice" },
} as const satisfies Record<string, { title: string; level: "fault" | "advice" }>;

export type FindingKind = keyof typeof KINDS;

/** Findings with the same kind and cause are one group, so a cause names nothing that the remedy does not need. */
export interface Cause extends Explanation {
  kind: FindingKind;
}

export interface Explanation {
  cause: string;
  remedy: string;
}

export interface Finding extends Cause {
  project: Project;
  /** Null where it is about a whole item or a file. */
  launch: Part | null;
  itemId: string | null;
  /** The launches whose spending it touched. */
  launches: readonly Part[];
  at: number | null;
  /** What sets it apart in its group. */
  detail: string;
}

export const onLaunch = (launch: Part, cause: Cause, detail: string): Finding => ({
  ...cause,
  project: launch.project,
  launch,
  itemId: launch.itemId,
  launches: [launch],
  at: launch.at,
  detail,
});

export const onItem = (item: Item, launches: readonly Part[], cause: Cause, detail: string): Finding => ({
  ...cause,
  project: item.project,
  launch: null,
  itemId: item.id,
  launches,
  at: item.at,
  detail,
});

/** About a file as it stands now. */
export const onProject = (project: Project, cause: Cause, detail: string): Finding => ({
  ...cause,
  project,
  launch: null,
  itemId: null,
  launches: [],
  at: null,
  detail,
});
