import {
  familyOf,
  isAlias,
  isModelOf,
  isNamedInCall,
  itemNamed,
  type Launch,
  type Part,
  type Setting,
  type TableRow,
  type Team,
} from "../../model";
import { formatSetting } from "../../text/format";
import { getOrCreate } from "../../util";
import { findTableRow } from "../routing/table";

function isOtherModel(model: string | null, named: string | null): boolean {
  if (model === null || named === null || isModelOf(model, named) || isModelOf(named, model)) return false;
  if (!isAlias(named)) return true;
  // Behind a gateway or a deployment name, an alias can stand for any model.
  return familyOf(model)?.vendor === familyOf(named)?.vendor;
}

/** The part in which a setting is known to differ from the one named. What was not measured differs from nothing. */
export function findMismatch(setting: Setting, named: Setting): "model" | "effort" | null {
  if (isOtherModel(setting.model, named.model)) return "model";
  return setting.effort !== null && named.effort !== null && setting.effort !== named.effort ? "effort" : null;
}

/** A row or a request may name an effort alone, which leaves the model open and not unknown. */
export const formatNamed = (named: Setting): string => (named.model ? formatSetting(named) : `effort ${named.effort}`);

// Where a launch's setting could have come from.

/** Whether the parent ran on it too, so that it may have been handed down. */
export const isParents = (launch: Part, part: keyof Setting): boolean =>
  launch[part] !== null && launch.parent?.settings.some((setting) => setting[part] === launch[part]) === true;

/** True only where a record shows the spawn, and the spawn named none. */
export function wasLeftOut(launch: Part, part: keyof Setting): boolean {
  const isSpawnSeen = launch.sightings.some(({ fact }) => fact.via === "call" || fact.modelNotNamed);
  return isSpawnSeen && !isNamedInCall(launch, part);
}

export const STANDINGS = {
  "on-table": "on the table",
  condition: "allowed by a condition",
  assigned: "assigned by a trial",
  explained: "departs, with a reason",
  unexplained: "departs, with no reason",
  "no-row": "no row prescribes it",
  "table-unknown": "the table of that time is unknown",
  unmeasured: "setting unmeasured",
} as const;

/** For one launch: what the table prescribed, what was asked and what ran. */
export interface Route {
  launch: Launch;
  /** As it stood when the launch ran. */
  row: TableRow;
  /** By the call or the brief, else by the agent file. */
  asked: Setting;
  ranAsAsked: boolean;
  /** What the team chose: what ran, unless something overrode what it asked for. The standing is this setting's. */
  chosen: Setting;
  standing: keyof typeof STANDINGS;
}

const NEXT_TIER: Record<string, string> = { light: "standard", smart: "full", standard: "full" };

/** An item's tier can change later, and a spent error budget raises it in the brief alone. */
function tierThen(team: Team, { project, itemId, tier, brief, at }: Launch): string | null {
  const item = itemNamed(team, project, itemId);
  const isCorrected = item?.decisions.some((decision) => decision.kind === "tier");
  const logged = item?.facts.findLast((fact) => fact.via === "ledger" && fact.tier && (fact.at ?? 0) <= (at ?? 0));
  const then = (!isCorrected && logged?.tier) || tier;
  return brief.tier && brief.tier === NEXT_TIER[then ?? ""] ? brief.tier : then;
}

function findAsked({ asked, host }: Launch, row: TableRow): Setting {
  if (row.table.familyWords) return row.table.familyWords.onHost(asked, host);
  const isAgentFile = row.isKnown && (row.origin === "project" || row.origin === "personal");
  return isAgentFile ? { model: asked.model ?? row.setting.model, effort: asked.effort ?? row.setting.effort } : asked;
}

function allows(row: TableRow, named: Setting, chosen: Setting): boolean {
  const family = familyOf(named.model);
  const isByFamily = row.table.familyWords && family?.vendor === "anthropic";
  return !findMismatch(chosen, isByFamily ? { model: family.name, effort: named.effort } : named);
}

function judgeStanding(launch: Launch, row: TableRow, chosen: Setting): Route["standing"] {
  if (row.setting.model === null && row.setting.effort === null) return "no-row";
  if (chosen.model === null && chosen.effort === null) return "unmeasured";
  if (allows(row, row.setting, chosen)) return "on-table";
  if (launch.trial) return "assigned";
  if (row.conditions.some(({ setting }) => allows(row, setting, chosen))) return "condition";
  if (launch.reason) return "explained";
  return row.isKnown ? "unexplained" : "table-unknown";
}

function traceRoute(team: Team, launch: Launch): Route {
  const tier = tierThen(team, launch);
  const row = findTableRow(team, tier === launch.tier ? launch : { ...launch, tier }, launch.at);
  const asked = findAsked(launch, row);
  // One turn at another effort is the user's `ultrathink`. One turn on another model is a fallback.
  const ranAsAsked =
    !findMismatch(launch, asked) && launch.settings.every((one) => findMismatch(one, asked) !== "model");
  const chosen = ranAsAsked ? { model: launch.model, effort: launch.effort } : asked;
  return { launch, row, asked, ranAsAsked, chosen, standing: judgeStanding(launch, row, chosen) };
}

const known = new WeakMap<Team, Route[]>();

/** Of every launch but the host's own overhead, in order of their start. */
export function traceRoutes(team: Team): Route[] {
  return getOrCreate(known, team, () =>
    team.launches.filter(({ seat }) => seat !== "overhead").map((launch) => traceRoute(team, launch)),
  );
}
