// Checks of one setting: as a launch ran it, or as a table or a host's settings name it.
import {
  type Cause,
  detailsOf,
  type Explanation,
  type Finding,
  floorBrokenBy,
  type Host,
  isLower,
  isModelOf,
  type Launch,
  normaliseModel,
  onLaunch,
  onProject,
  type Project,
  type Setting,
  type SettingsFile,
  type TableRow,
  type Team,
} from "../../model";
import { formatModel, formatSetting, formatTokens } from "../../text/format";
import { settingsOf } from "../routing/precedence";
import { agentFileRow } from "../routing/written-row";
import { classNameOf } from "../rule/wording";
import { findMismatch, formatNamed, isParents, type Route, wasLeftOut } from "./route";

const SWITCHED: Explanation = {
  cause: "The model changed in mid-run. Such a launch is mixed, and counts for no setting.",
  remedy: "If nobody switched it, check the host's fallback for overloads and flagged messages.",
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

const unexplained = ({ host }: Launch, part: keyof Setting): Explanation => ({
  cause: `${host.title} ran another ${part}, and its records do not show why.`,
  remedy: host.overrides?.whereToLook[part] ?? "Check its agent files and defaults.",
});

/** Names a cause only where a record or a file shows it. */
function explain(team: Team, { launch, asked }: Route): Explanation {
  const part = findMismatch(launch, asked);
  const switched = launch.settings.some(({ model }) => model !== launch.settings[0]?.model);
  const startedAsAsked = launch.sightings.some(({ fact }) => isModelOf(normaliseModel(fact.ran?.model), asked.model));
  if (!part || (part === "model" && (switched || startedAsAsked))) return SWITCHED;
  if (part === "effort" && detailsOf(launch.model)?.efforts.includes(asked.effort ?? "") === false) return UNACCEPTED;
  if (launch.brief.asked?.[part] && wasLeftOut(launch, part)) return BRIEF_ONLY;
  const at = launch.at ?? undefined;
  const files = { settings: settingsOf(launch, at), agent: agentFileRow(team, launch, at) };
  return launch.host.overrides?.explain(launch, part, files) ?? unexplained(launch, part);
}

export function askedNotRan(route: Route, team: Team): Finding[] {
  const { launch, asked, ranAsAsked } = route;
  if (ranAsAsked) return [];
  const detail = `Asked ${formatNamed(asked)}, ran ${launch.settings.map(formatSetting).join(", then ")}.`;
  if (launch.seat === "fork") {
    const cause = "A fork always runs on its parent's model and effort, whatever the call asks.";
    const remedy = "Launch a named agent where the setting matters.";
    return [onLaunch(launch, { kind: "fork-ignores-setting", cause, remedy }, detail)];
  }
  return [onLaunch(launch, { kind: "asked-not-ran", ...explain(team, route) }, detail)];
}

const kind = "unexplained-departure";
const EXPLAIN = "Follow the row, or add a `Model reason:` line to the brief. If this is now the habit, change the row.";

const INHERITED: Cause = {
  kind,
  cause: "The spawn named no model, so the agent inherited a stronger one than its row's.",
  remedy: "Name the row's model in the call, or in the agent file.",
};
const ABOVE: Cause = { kind, cause: "A higher setting than the row's was chosen, with no reason.", remedy: EXPLAIN };
const BELOW: Cause = { kind, cause: "A lower setting than the row's was chosen, with no reason.", remedy: EXPLAIN };
const BESIDE: Cause = { kind, cause: "Another setting than the row's was chosen, with no reason.", remedy: EXPLAIN };

function explainDeparture({ launch, row, chosen }: Route): Cause {
  const isStrongerModel = isLower({ model: row.setting.model, effort: null }, chosen);
  if (isStrongerModel && wasLeftOut(launch, "model") && isParents(launch, "model")) return INHERITED;
  return isLower(row.setting, chosen) ? ABOVE : isLower(chosen, row.setting) ? BELOW : BESIDE;
}

export function departure(route: Route): Finding[] {
  const { launch, row, chosen, standing } = route;
  if (standing !== "unexplained") return [];
  const detail = `${formatNamed(chosen)}, where ${classNameOf(row)} is ${formatNamed(row.setting)}.`;
  return [onLaunch(launch, explainDeparture(route), detail)];
}

const IN_LOOP: Cause = {
  kind: "max-effort",
  cause: "Max ran in a review loop, where every round pays for it again, and the table does not ask for it.",
  remedy: "Use xhigh at most in a loop.",
};

export function maxInLoop({ launch, row }: Route): Finding[] {
  const isInLoop = launch.role === "gate" || launch.framework.seats?.assigned?.(launch);
  if (launch.effort !== "max" || !isInLoop) return [];
  const isPrescribed = [row, ...row.conditions].some(({ setting }) => setting.effort === "max");
  return isPrescribed ? [] : [onLaunch(launch, IN_LOOP, `Ran ${formatSetting(launch)}.`)];
}

const SHARED_MAX: Cause = {
  kind: "max-effort",
  cause: "The project's shared settings make max the default effort, for everyone and every seat that names none.",
  remedy: "Set high there, and ask for max in the one call that needs it.",
};

function explainMax({ title, settings }: Host): Cause {
  const taken = settings?.efforts?.taken;
  if (!taken || taken.includes("max")) return SHARED_MAX;
  const cause = `The project's shared settings ask for max. ${title} drops it there, and runs the model's default effort.`;
  return { ...SHARED_MAX, cause };
}

export const maxByDefault = (project: Project, host: Host, files: SettingsFile[]): Finding[] =>
  files.flatMap(({ path, origin, values }) =>
    Object.entries(origin === "project" ? values : {})
      .filter(([key, value]) => key.split(".").at(-1) === host.settings?.effortKey && /^max$/i.test(String(value)))
      .map(([key, value]) => onProject(project, explainMax(host), `${key} is ${value} in \`${path}\`.`)),
  );

function explainRefusal({ model, effort }: Setting): Cause | undefined {
  const accepted = detailsOf(model)?.efforts;
  if (!effort || !accepted || accepted.includes(effort)) return undefined;
  const remedy = accepted.length ? `Ask for one of ${accepted.join(", ")}.` : "Leave the effort out.";
  return { kind: "unaccepted-effort", cause: `${formatModel(model)} does not accept the effort ${effort}.`, remedy };
}

/** Where the host is seen to have clamped it, that is the finding. */
export function unacceptedInLaunch({ launch, asked, ranAsAsked }: Route): Finding[] {
  const cause = ranAsAsked && explainRefusal({ model: launch.model, effort: asked.effort });
  return cause ? [onLaunch(launch, cause, `Asked ${asked.effort}.`)] : [];
}

export function unacceptedInRow(row: TableRow): Finding[] {
  const cause = row.origin !== "default" && explainRefusal(row.setting);
  return cause ? [onProject(row.project, cause, `The row ${classNameOf(row)}, from ${row.source}.`)] : [];
}

export function belowFloor({ launch, row }: Route): Finding[] {
  const floor = floorBrokenBy(row, launch);
  if (!floor) return [];
  const remedy = "Run the gate on its row's setting, and review again what it passed. No reason waives a floor.";
  return [onLaunch(launch, { kind: "floor", cause: floor.reason, remedy }, `Ran ${formatSetting(launch)}.`)];
}

const SMALL_CONTEXT: Cause = {
  kind: "small-context",
  cause: "A session on Haiku 4.5 filled its 200K context, or came close.",
  remedy: "Keep it for lookups and short sessions, and start long ones on a model with a 1M context.",
};
/** Of 200K. The client compacts a little above this. */
const NEARLY_FULL = 150_000;

export function smallContext({ launch }: Route): Finding[] {
  const model = "claude-haiku-4-5";
  if (!launch.isSession || launch.model !== model) return [];
  const own = launch.usage.filter((usage) => usage.model === model);
  const peak = own.reduce((most, { peakContext }) => Math.max(most, peakContext), 0);
  return peak < NEARLY_FULL ? [] : [onLaunch(launch, SMALL_CONTEXT, `Its context reached ${formatTokens(peak)}.`)];
}
