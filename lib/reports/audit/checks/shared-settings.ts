import { type Cause, type Finding, onProject } from "../../../model/finding";
import type { Project } from "../../../model/team";
import { settingsOf } from "../../routing/versions";
import { EFFORT_VARIABLE, FORCE_VARIABLE, isOn } from "../origins";

const ONE_EFFORT: Cause = {
  kind: "flattened-table",
  cause: "`CLAUDE_CODE_EFFORT_LEVEL` is in the project's settings. It beats every call and agent file.",
  remedy:
    "Remove it from `env` in `.claude/settings.json`. `effortLevel` sets a default that seats can still override.",
};
const ONE_MODEL: Cause = {
  kind: "flattened-table",
  cause: "`CLAUDE_CODE_SUBAGENT_MODEL_FORCE` is in the project's settings, so every subagent runs on one model.",
  remedy: "Remove it from `env` in `.claude/settings.json`.",
};
const SHARED_MAX: Cause = {
  kind: "max-effort",
  cause: "The project's shared settings make max the default effort, for everyone and every seat that names none.",
  remedy: "Set high there, and ask for max in the one call that needs it.",
};

const isDefaultEffort = (key: string) => /(^|\.)(effortLevel|model_reasoning_effort)$/.test(key);

export function sharedSettings(project: Project): Finding[] {
  const values = [...Object.entries(settingsOf(project, "claude")), ...Object.entries(settingsOf(project, "codex"))];
  return values.flatMap(([key, value]) => {
    const cause =
      (key === EFFORT_VARIABLE && isOn(value) && ONE_EFFORT) ||
      (key === FORCE_VARIABLE && isOn(value) && ONE_MODEL) ||
      (isDefaultEffort(key) && String(value).toLowerCase() === "max" && SHARED_MAX);
    return cause ? onProject(project, cause, `${key} is ${value}.`) : [];
  });
}
