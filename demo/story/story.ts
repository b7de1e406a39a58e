// What happens to each item of the invented team, before any record of it is written.

import type { Assignment, Ruling } from "../../lib/model";
import type { Random } from "./random";

export const REPO = "acme/shop";

export type Tier = "light" | "smart" | "standard" | "full";
export type Gate = "quality" | "security" | "arch" | "goal";
export type Seat = "builder" | `sentinel-${Gate}`;

export interface Setting {
  model: string;
  effort: string;
}

/** How a seat is launched, where that is not simply by the default table. */
export interface Choice {
  asked?: Setting;
  reason?: string;
  /** What ran instead, from the start or from late in its first run. */
  overriddenBy?: Setting;
  fallsBackTo?: Setting;
  /** What a trial's hook gave it. Its call still asks for the table's setting. */
  assigned?: { trial: Assignment; setting: Setting };
  /** Scales its number of requests. */
  work?: number;
}

/** What happens after the merge. The last three look like escapes and are none. */
export type Aftermath = "revert" | "named-fix" | "same-lines" | "late-fix" | "refactor" | "adds-only" | "too-late";

export interface Course {
  tier: Tier;
  gates: Gate[];
  choices: Partial<Record<Seat, Choice>>;
  rounds: number;
  ending: "merged" | "dropped" | "parked" | "open";
  /** The builder that takes over after the first fix round. */
  rescuer?: Setting;
  aftermath?: Aftermath;
  /** Its last FIX is never lifted. */
  mergedOverFix?: boolean;
  /** Of its gates. */
  confidence?: "low" | "medium" | "high";
  /** Another repository of the workspace, whose history is not written. */
  repo?: string;
  title?: string;
  why?: string;
  lines?: number;
}

export interface PlannedItem extends Course {
  id: string;
  pr: number;
  startsAt: number;
}

export interface Span {
  startsAt: number;
  endsAt: number;
}

export interface Story {
  /** In order of their start. */
  items: PlannedItem[];
  /** The median number of tool calls in a first run, and in a later one. */
  steps: { first: number; later: number };
  /** The seats that run from the project's own agent file, and not from the plugin's. */
  ownAgents: Seat[];
  /** The steward's, which no file holds. */
  rulings: Ruling[];
}

export const setting = (family: string, effort: string): Setting => ({ model: `claude-${family}-5-5`, effort });

export const trial = (asked: Setting, work: number): Choice => ({ asked, work, reason: "trial of a lower setting" });

/** WUWEI's default table, written apart from the product's copy so that a fault in either shows. */
export function tableSetting(seat: Seat, tier: Tier): Setting {
  switch (seat) {
    case "builder":
      return setting(tier === "light" ? "sonnet" : "opus", tier === "full" ? "high" : "medium");
    case "sentinel-quality":
      return setting(tier === "full" ? "opus" : "sonnet", "high");
    case "sentinel-security":
      return setting("opus", tier === "full" ? "xhigh" : "high");
    case "sentinel-arch":
      return setting("opus", "high");
    case "sentinel-goal":
      return setting("sonnet", "high");
  }
}

export const GATES: Record<Tier, Gate[]> = {
  light: ["quality"],
  smart: ["quality", "arch"],
  standard: ["quality", "security"],
  full: ["quality", "security", "arch"],
};

/** An item that is merged on the table's settings. */
export const plainCourse = (random: Random, tier: Tier): Course => ({
  tier,
  gates: GATES[tier],
  choices: {},
  ending: "merged",
  rounds: random.pick([0, 0, 0, 1, 1, 2]),
});

export const numbered = (index: number) => ({ id: `SHOP-${index + 1}`, pr: 100 + index });
