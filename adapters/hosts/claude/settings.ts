// Claude Code's settings, and how they override what a call or an agent file asks for.

import {
  type Explanation,
  effortRank,
  type Finding,
  findSetting,
  type HostSettings,
  isModelOf,
  normaliseEffort,
  normaliseModel,
  type Overrides,
  onProject,
  type Project,
  type Setting,
  type SettingsFile,
} from "../../../lib/model";
import { isParents } from "../../../lib/reports/audit/route";

const EFFORT_VARIABLE = "env.CLAUDE_CODE_EFFORT_LEVEL";
const MODEL_VARIABLE = "env.CLAUDE_CODE_SUBAGENT_MODEL";
const FORCE_VARIABLE = "env.CLAUDE_CODE_SUBAGENT_MODEL_FORCE";
const SESSION_MODEL_VARIABLE = "env.ANTHROPIC_MODEL";
const [CAP, ALLOWED] = ["maxEffortLevel", "availableModels"];

const isOn = (value: unknown) => !["", "0", "false", "auto", "unset"].includes(String(value).toLowerCase());

/** `auto`, `unset` and a number also beat every file and call: the client then names no effort. */
const fixesEffort = (value: string) => isOn(value) || /^(?:auto|unset|0)$/i.test(value);

/** `key` with the file that sets it, where its value passes the test. */
function where(files: SettingsFile[], key: string, test: (value: string) => boolean = isOn): string | undefined {
  const found = findSetting(files, key);
  return found && test(found.value) ? `\`${key.replace("env.", "")}\` in \`${found.path}\`` : undefined;
}

/** The files' lists add up. */
function excludes(files: SettingsFile[], model: string | null): string | undefined {
  const allowed = files.flatMap(({ values }) => values[ALLOWED]?.toString().split(",") ?? []);
  const isAllowed = allowed.some(
    (one) => isModelOf(model, normaliseModel(one)) || isModelOf(normaliseModel(one), model),
  );
  return model && !isAllowed ? where(files, ALLOWED) : undefined;
}

function obstacles(files: SettingsFile[], { model, effort }: Setting, isSession: boolean): string[] {
  const isOther = (value: string) => isOn(value) && normaliseModel(value) !== model;
  const forced = isSession ? where(files, SESSION_MODEL_VARIABLE, isOther) : where(files, FORCE_VARIABLE);
  const fixed =
    effort && where(files, EFFORT_VARIABLE, (value) => fixesEffort(value) && normaliseEffort(value) !== effort);
  const cap = where(
    files,
    CAP,
    (value) => (effortRank(normaliseEffort(value)) ?? Infinity) < (effortRank(effort) ?? 0),
  );
  const list = excludes(files, model);
  return [
    forced && `Remove ${forced}: it beats the new model.`,
    fixed && `Remove ${fixed}: it beats the new effort.`,
    cap && `Raise ${cap} to ${effort}: it caps every launch.`,
    list && `Add ${model} to ${list}: no other model runs.`,
  ].flatMap((sentence) => sentence || []);
}

export const settings: HostSettings = {
  file: "settings.json",
  localFile: "settings.local.json",
  effortKey: "effortLevel",
  effortKeyOf: (model) => `modelSettings.${model}.effortLevel`,
  efforts: { taken: ["low", "medium", "high", "xhigh"], otherwise: (effort) => `claude --effort ${effort}` },
  obstacles,
  keys: [
    ...["model", "effortLevel", CAP, "fallbackModel", ALLOWED, "autoCompactWindow", "modelSettings.*.effortLevel"],
    ...[EFFORT_VARIABLE, MODEL_VARIABLE, FORCE_VARIABLE, SESSION_MODEL_VARIABLE],
  ],
};

const FILE_EFFORT_IGNORED: Explanation = {
  cause: "A session started with `--agent` ignores its agent file's effort.",
  remedy: "Start it with `--effort` as well.",
};
const PARENTS_MODEL: Explanation = {
  cause: "The agent ran on its parent's model in place of the asked one, and the records do not show why.",
  remedy: "Check the model's id, and that your organisation allows it: one that cannot run is silently inherited.",
};

export const overrides: Overrides = {
  explain(launch, part, { settings: files, agent }) {
    const { isSession } = launch;
    if (part === "effort") {
      const isIt = (value: string) => normaliseEffort(value) === launch.effort;
      const [fixed, cap] = [where(files, EFFORT_VARIABLE, isIt), where(files, CAP, isIt)];
      if (fixed) return { cause: `${fixed} beats the call and the agent file.`, remedy: "Remove it there." };
      const isLowered =
        (effortRank(launch.asked.effort ?? agent?.setting.effort ?? null) ?? 0) > (effortRank(launch.effort) ?? 0);
      if (cap && isLowered)
        return { cause: `A clamp: ${cap} caps every launch.`, remedy: "Raise it, or lower the row to it." };
      return isSession && agent?.setting.effort ? FILE_EFFORT_IGNORED : undefined;
    }
    const named = !isSession && where(files, MODEL_VARIABLE, (value) => isModelOf(launch.model, normaliseModel(value)));
    if (named) {
      return {
        cause: `${named} names the model that ran.`,
        remedy: "Remove it there. With `_FORCE`, or on a client before 2.1.251, it beats the call and the agent file.",
      };
    }
    const list = excludes(files, launch.asked.model ?? agent?.setting.model ?? null);
    if (list) return { cause: `${list} does not allow the asked model.`, remedy: "Add it there, or change the row." };
    return isParents(launch, "model") ? PARENTS_MODEL : undefined;
  },
  whereToLook: {
    model: "Look for `CLAUDE_CODE_SUBAGENT_MODEL` in the shell, for `--model`, and for a hook that rewrites the call.",
    effort:
      "Look for `CLAUDE_CODE_EFFORT_LEVEL` in the shell, for managed settings, and for a hook that rewrites the call. A client before 2.1.292 ignores a call's effort.",
  },
};

const FLATTENING = [
  {
    key: EFFORT_VARIABLE,
    test: fixesEffort,
    effect: "beats every call and agent file",
    more: " `effortLevel` sets a default that seats can still override.",
  },
  { key: FORCE_VARIABLE, test: isOn, effect: "runs every subagent on one model", more: "" },
];

export const checkSettings = (project: Project, files: SettingsFile[]): Finding[] =>
  files.flatMap((file) =>
    FLATTENING.flatMap(({ key, test, effect, more }) => {
      const found = where([file], key, test);
      if (!found) return [];
      const explanation = { cause: `${found} ${effect}.`, remedy: `Remove it from \`env\` there.${more}` };
      return onProject(project, { kind: "flattened-table", ...explanation }, `${key} is ${file.values[key]}.`);
    }),
  );
