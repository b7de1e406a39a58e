// Claude Code's settings, and how they override what a call or an agent file asks for.

import {
  type Explanation,
  type Finding,
  type Host,
  type HostSettings,
  isModelOf,
  normaliseEffort,
  normaliseModel,
  onProject,
  type Project,
} from "../../../lib/model";
import { isParents } from "../../../lib/reports/audit/route";
import { hostSettings } from "../../../lib/reports/routing/versions";

const EFFORT_VARIABLE = "env.CLAUDE_CODE_EFFORT_LEVEL";
const MODEL_VARIABLE = "env.CLAUDE_CODE_SUBAGENT_MODEL";
const FORCE_VARIABLE = "env.CLAUDE_CODE_SUBAGENT_MODEL_FORCE";

export const settings: HostSettings = {
  file: "settings.json",
  effortKey: "effortLevel",
  keys: [
    ...["model", "effortLevel", "maxEffortLevel", "fallbackModel", "availableModels", "autoCompactWindow"],
    ...["modelSettings.*.effortLevel", EFFORT_VARIABLE, MODEL_VARIABLE, FORCE_VARIABLE],
  ],
};

const MODEL_OVERRIDE: Explanation = {
  cause: "Likely an environment override: `CLAUDE_CODE_SUBAGENT_MODEL`, with `_FORCE` or on a client before 2.1.251.",
  remedy: "Unset it in the shell and in `env` of the settings. Else look for a mod's `agent.spawn` hook.",
};
const EFFORT_OVERRIDE: Explanation = {
  cause: "Likely an environment override: `CLAUDE_CODE_EFFORT_LEVEL` beats the call and the agent file.",
  remedy: "Unset it in the shell and in `env` of the settings. A client before 2.1.292 also ignores a call's effort.",
};
const INHERITED: Explanation = {
  cause: "Likely an inherited model: one that is blocked or unresolved silently runs as the parent's.",
  remedy: "Check the model's id, and that `availableModels` allows it.",
};
const CAPPED: Explanation = {
  cause: "A clamp: `maxEffortLevel` caps every launch.",
  remedy: "Raise `maxEffortLevel`, or lower the row to it.",
};

export const overrides: Host["overrides"] = {
  inSettings({ model, effort }, part, values) {
    const named = (key: string) => values[key]?.toString();
    if (part === "model") return isModelOf(model, normaliseModel(named(MODEL_VARIABLE))) ? MODEL_OVERRIDE : undefined;
    if (normaliseEffort(named(EFFORT_VARIABLE)) === effort) return EFFORT_OVERRIDE;
    return normaliseEffort(named("maxEffortLevel")) === effort ? CAPPED : undefined;
  },
  likeliest(launch, part) {
    if (part === "effort") return EFFORT_OVERRIDE;
    return isParents(launch, "model") ? INHERITED : MODEL_OVERRIDE;
  },
};

const FLATTENING: Record<string, Explanation> = {
  [EFFORT_VARIABLE]: {
    cause: "`CLAUDE_CODE_EFFORT_LEVEL` is in the project's settings. It beats every call and agent file.",
    remedy:
      "Remove it from `env` in `.claude/settings.json`. `effortLevel` sets a default that seats can still override.",
  },
  [FORCE_VARIABLE]: {
    cause: "`CLAUDE_CODE_SUBAGENT_MODEL_FORCE` is in the project's settings, so every subagent runs on one model.",
    remedy: "Remove it from `env` in `.claude/settings.json`.",
  },
};

const isOn = (value: unknown) => !["", "0", "false", "auto", "unset"].includes(String(value).toLowerCase());

export const checkProject = (project: Project): Finding[] =>
  Object.entries(hostSettings(project, "claude")).flatMap(([key, value]) => {
    const found = isOn(value) && FLATTENING[key];
    return found ? onProject(project, { kind: "flattened-table", ...found }, `${key} is ${value}.`) : [];
  });
