import { type Finding, onLaunch } from "../../../model/finding";
import { detailsOf } from "../../../model/settings/catalog";
import { normaliseEffort, normaliseModel } from "../../../model/settings/normalise";
import { isModelOf } from "../../../model/settings/rank";
import { follows } from "../../../model/table";
import { formatSetting } from "../../../text/format";
import { settingsOf } from "../../routing/versions";
import { formatNamed, mismatchOf } from "../mismatch";
import { EFFORT_VARIABLE, isParents, MODEL_VARIABLE, wasLeftOut } from "../origins";
import type { Route } from "../route";

const CAUSES = {
  fallback: [
    "The model changed in mid-run: a fallback after an overload or a flagged message.",
    "If that is not wanted, narrow `fallbackModel`. Such a launch is mixed, and counts for no setting.",
  ],
  roleFile: [
    "On Codex a role file beats the call, key by key.",
    "Change the role file in `.codex/agents/`, or take that key out of it so that the call decides.",
  ],
  modelOverride: [
    "Likely an environment override: `CLAUDE_CODE_SUBAGENT_MODEL`, with `_FORCE` or on a client before 2.1.251.",
    "Unset it in the shell and in `env` of the settings. Else look for a mod's `agent.spawn` hook.",
  ],
  effortOverride: [
    "Likely an environment override: `CLAUDE_CODE_EFFORT_LEVEL` beats the call and the agent file.",
    "Unset it in the shell and in `env` of the settings. A client before 2.1.292 also ignores a call's effort.",
  ],
  inherited: [
    "Likely an inherited model: one that is blocked or unresolved silently runs as the parent's.",
    "Check the model's id, and that `availableModels` allows it.",
  ],
  briefOnly: [
    "Only the brief named the setting. The host does not read briefs, so the agent took a default or its parent's.",
    "Pass the model and the effort in the call as well.",
  ],
  unaccepted: [
    "A clamp: the model does not accept the asked effort, and ran at another.",
    "Ask for an effort that the model accepts.",
  ],
  capped: ["A clamp: `maxEffortLevel` caps every launch.", "Raise `maxEffortLevel`, or lower the row to it."],
  unknown: [
    "The host ran another setting, for no reason that its records show.",
    "Check its agent files and defaults.",
  ],
} as const;

function likelyCause({ launch, row, asked }: Route): keyof typeof CAUSES {
  const part = mismatchOf(launch, asked);
  const switched = launch.settings.some(({ model }) => model !== launch.settings[0]?.model);
  const startedAsAsked = launch.sightings.some(({ fact }) => isModelOf(normaliseModel(fact.ran?.model), asked.model));
  if (!part || (part === "model" && (switched || startedAsAsked))) return "fallback";
  const settings = settingsOf(launch.project, launch.host, launch.at ?? undefined);
  const named = (key: string) => (settings[key] === undefined ? null : String(settings[key]));
  if (part === "effort") {
    if (normaliseEffort(named(EFFORT_VARIABLE)) === launch.effort) return "effortOverride";
    if (detailsOf(launch.model)?.efforts.includes(asked.effort ?? "") === false) return "unaccepted";
    if (normaliseEffort(named("maxEffortLevel")) === launch.effort) return "capped";
  } else if (isModelOf(launch.model, normaliseModel(named(MODEL_VARIABLE)))) return "modelOverride";
  if (launch.asked[part] && wasLeftOut(launch, part)) return "briefOnly";
  if (launch.host === "codex")
    return row.setting[part] === null || follows(launch, row.setting) ? "roleFile" : "unknown";
  if (launch.host !== "claude") return "unknown";
  if (part === "effort") return "effortOverride";
  return isParents(launch, "model") ? "inherited" : "modelOverride";
}

export function askedNotRan(route: Route): Finding[] {
  const { launch, asked, ranAsAsked } = route;
  if (ranAsAsked) return [];
  const detail = `Asked ${formatNamed(asked)}, ran ${launch.settings.map(formatSetting).join(", then ")}.`;
  if (launch.seat === "fork") {
    const cause = "A fork always runs on its parent's model and effort, whatever the call asks.";
    const remedy = "Launch a named agent where the setting matters.";
    return [onLaunch(launch, { kind: "fork-ignores-setting", cause, remedy }, detail)];
  }
  const [cause, remedy] = CAUSES[likelyCause(route)];
  return [onLaunch(launch, { kind: "asked-not-ran", cause, remedy }, detail)];
}
