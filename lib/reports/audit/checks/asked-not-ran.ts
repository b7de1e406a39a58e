import type { Explanation, Finding } from "../../../model";
import { detailsOf, isModelOf, normaliseModel, onLaunch } from "../../../model";
import { formatSetting } from "../../../text/format";
import { hostSettings } from "../../routing/versions";
import { findMismatch, formatNamed, wasLeftOut } from "../mismatch";
import type { Route } from "../route";

const FALLBACK: Explanation = {
  cause: "The model changed in mid-run: a fallback after an overload or a flagged message.",
  remedy: "If that is not wanted, narrow `fallbackModel`. Such a launch is mixed, and counts for no setting.",
};
const BRIEF_ONLY: Explanation = {
  cause:
    "Only the brief named the setting. The host does not read briefs, so the agent took a default or its parent's.",
  remedy: "Pass the model and the effort in the call as well.",
};
const UNACCEPTED: Explanation = {
  cause: "A clamp: the model does not accept the asked effort, and ran at another.",
  remedy: "Ask for an effort that the model accepts.",
};
const UNKNOWN: Explanation = {
  cause: "The host ran another setting, for no reason that its records show.",
  remedy: "Check its agent files and defaults.",
};

function explain({ launch, row, asked }: Route): Explanation {
  const part = findMismatch(launch, asked);
  const switched = launch.settings.some(({ model }) => model !== launch.settings[0]?.model);
  const startedAsAsked = launch.sightings.some(({ fact }) => isModelOf(normaliseModel(fact.ran?.model), asked.model));
  if (!part || (part === "model" && (switched || startedAsAsked))) return FALLBACK;
  const { name, overrides } = launch.host;
  const inSettings = overrides?.inSettings?.(launch, part, hostSettings(launch.project, name, launch.at ?? undefined));
  if (inSettings) return inSettings;
  if (part === "effort" && detailsOf(launch.model)?.efforts.includes(asked.effort ?? "") === false) return UNACCEPTED;
  if (launch.asked[part] && wasLeftOut(launch, part)) return BRIEF_ONLY;
  return overrides?.likeliest(launch, part, row) ?? UNKNOWN;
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
  return [onLaunch(launch, { kind: "asked-not-ran", ...explain(route) }, detail)];
}
