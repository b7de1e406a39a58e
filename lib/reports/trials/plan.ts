// From what a person asks for to a trial that the coin can run, or the reason why there is none.

import { seatOfType } from "../../derive/launches/seat";
import {
  acceptsNoEffort,
  type Config,
  effortsOf,
  type Filter,
  familyOf,
  findProject,
  findSetting,
  floorBrokenBy,
  follows,
  isAlias,
  isKnownEffort,
  isLower,
  isModelOf,
  isNamedInCall,
  isRunning,
  isSameSetting,
  type Launch,
  NO_FILTER,
  NO_FRAMEWORK,
  normaliseEffort,
  normaliseModel,
  type Project,
  parseFilter,
  SETTING_PARTS,
  type Setting,
  settingOf,
  type TableRow,
  type Team,
  type Trial,
  type TrialReach,
  type TrialTerms,
  trialId,
  USUAL_TIER,
  withModelId,
  wordFor,
} from "../../model";
import { formatModel, formatSetting } from "../../text/format";
import { groupBy, isPresent, UserError, unique } from "../../util";
import { tableInForce } from "../routing/in-force";
import { settingsFiles } from "../routing/precedence";
import { findTableRow } from "../routing/table";
import { agentFileRow } from "../routing/written-row";
import { classNameOf } from "../rule/wording";
import { lowerEfforts, lowerSettings } from "./estimate";
import { currentSetting, suggestTrials } from "./trials";

/** As typed, or as a form sent it. */
export interface TrialRequest {
  /** A project's name or id. */
  project: string;
  /** A seat, or an agent type with its plugin's prefix. */
  seat: string;
  tier?: string;
  host?: string;
  /** "opus low", a model alone or an effort alone. Absent: the next that the audit suggests. */
  to?: string;
  untilClear?: boolean;
}

export interface TrialPlan extends TrialTerms, Pick<Trial, "untilClear" | "reach"> {
  /** Whole sentences on what else it changes. */
  notes: string[];
}

function refuse(reason: string): never {
  throw new UserError(reason);
}

function findRow(team: Team, filter: Filter, project: Project): TableRow {
  const { seat, tier, host } = filter;
  const table = tableInForce(team, project).filter((row) => !host || row.host === host);
  const ofSeat = table.filter((row) => [row.seat, row.type].some((name) => name?.toLowerCase() === seat));
  const list = (names: (string | null)[]) => unique(names.filter(isPresent)).join(", ") || "none";
  if (!ofSeat.length)
    refuse(
      `${project.name} has no seat "${seat}"${host ? ` on ${host.title}` : ""} (known: ${list(table.map((row) => row.seat))}).`,
    );
  const ofTier = ofSeat.filter((row) => (tier ? row.tier === tier : (row.tier ?? USUAL_TIER) === USUAL_TIER));
  if (!ofTier.length)
    refuse(`Name one of ${seat}'s tiers with --tier (known: ${list(ofSeat.map((row) => row.tier))}).`);
  const reached = ofTier.filter(canBeAssigned);
  const rows = reached.length ? reached : ofTier;
  const [row, another] = rows as [TableRow, ...TableRow[]];
  const nested = rows.find(({ within }) => within);
  if (nested) refuse(`The coin cannot tell ${seat}'s launches apart by folder, and ${nested.within} has its own row.`);
  if (!another) return row;
  if (rows.some((one) => one.host !== row.host))
    refuse(`Several hosts run ${seat}. Name one with --host: ${list(rows.map((one) => one.host.name))}.`);
  return (
    rows.find(({ type }) => type?.toLowerCase() === seat) ??
    refuse(`Several agents are called ${seat}. Name one: ${list(rows.map(({ type }) => type))}.`)
  );
}

const PASTE_INSTEAD = "`seatwise audit` has the lines to paste instead.";

function whyUnassignable({ host, seat, type }: TableRow): string | undefined {
  if (seat === "session") return host.coin?.sessions ? undefined : `Seatwise cannot start ${host.title}'s sessions.`;
  if (!host.coin?.calls) return `Seatwise cannot set the model of ${host.title}'s subagents. ${PASTE_INSTEAD}`;
  const unreachable = host.agentFiles?.unreachable?.get(type ?? "");
  if (unreachable) return unreachable;
  return type && seatOfType(type) === seat ? undefined : `No call names ${seat} as its agent type. ${PASTE_INSTEAD}`;
}

/** Whether the coin can reach the class at all. Any other is tried with lines to paste. */
export const canBeAssigned = (row: TableRow): boolean => !whyUnassignable(row);

function parseTarget(words: string, from: Setting, { project }: TableRow, { aliases }: Config): Setting {
  const typed = words
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const [model, effort, rest] = isKnownEffort(typed[0] ?? "") ? [from.model, ...typed] : typed;
  if (!model || rest) refuse(`"${words}" is no setting: write a model and an effort, as "sonnet low".`);
  // Seatwise itself prints Claude's ids without their first word.
  const spelt = [model, `claude-${model}`].map((name) => normaliseModel(name, aliases));
  const named =
    spelt.find((name) => familyOf(name) || name === from.model) ?? refuse(`Seatwise cannot rank the model "${model}".`);
  const id = isModelOf(from.model, named) ? from.model : (project.currentModels[named] ?? named);
  return { model: id, effort: normaliseEffort(effort) ?? (acceptsNoEffort(id) ? null : from.effort) };
}

function suggestedTarget(team: Team, row: TableRow, from: Setting): Setting {
  const suggested = suggestTrials(team, { ...NO_FILTER, project: row.project });
  return (
    suggested.find((one) => one.row.classKey === row.classKey)?.to ??
    (row.seat === "session" ? lowerSettings(row, from)[0] : undefined) ??
    refuse(`The audit suggests no trial for ${classNameOf(row)} on ${formatSetting(from)}. Name a setting with --to.`)
  );
}

function checkTarget(row: TableRow, from: Setting, to: Setting): void {
  const efforts = effortsOf(to.model) ?? refuse(`Seatwise does not know which efforts ${to.model} takes.`);
  if (to.effort === null ? from.effort && efforts.length : !efforts.includes(to.effort))
    refuse(
      `${formatModel(to.model)} takes ${efforts.length ? `one of the efforts ${efforts.join(", ")}` : "no effort"}.`,
    );
  if (to.model === from.model && !from.effort)
    refuse(
      `No record shows the effort of ${classNameOf(row)}, so only another model can be tried. A newer client records it.`,
    );
  const isLowerEffort = lowerEfforts(row, from).some((lower) => isSameSetting(lower, to));
  if (!isLower(to, from) && !isLowerEffort)
    refuse(`${formatSetting(to)} is not lower than ${formatSetting(from)}, the table's setting.`);
  const floor = floorBrokenBy(row, to);
  if (floor) refuse(`${formatSetting(to)} is below a floor. ${floor.reason}`);
  const files = settingsFiles(row.project, row.host, "");
  // A session's flags beat what would stop its settings file, all but the limits on every launch.
  const obstacles = row.host.settings?.obstacles?.(files, to, row.seat === "session") ?? [];
  if (obstacles.length) refuse(`${formatSetting(to)} would not run. ${obstacles.join(" ")}`);
}

/** A call takes only an alias, and the table's arm is the call as it was. */
function toldInCall({ host, project }: TableRow, from: Setting, to: Setting): TrialReach["told"] {
  const table = { model: null, effort: null };
  if (to.model === from.model) return { table, lower: { model: null, effort: to.effort } };
  const word = host.call?.takesFamilyWord ? wordFor(to.model ?? "", project) : to.model;
  if (host.call?.takesFamilyWord && !isAlias(word)) {
    const family = familyOf(to.model)?.name ?? "";
    const runs = `\`${family}\` runs ${formatModel(project.currentModels[family] ?? null)} here`;
    refuse(`A call takes only an alias, and none reaches ${formatModel(to.model)}: ${runs}.`);
  }
  return { table, lower: { model: word, effort: to.effort } };
}

/**
 * A provider may know the model only by its own spelling. Transcripts leave out a variant that the settings ask for,
 * such as the larger context of `opus[1m]`, and the flag would take it away.
 */
function toldInFlags({ project, host }: TableRow, launches: Launch[], from: Setting, to: Setting): TrialReach["told"] {
  const written = findSetting(settingsFiles(project, host, ""), "model")?.value ?? "";
  const variant = /\[\w+\]$/.exec(written)?.[0] ?? "";
  const spelt = ({ model, effort }: Setting) => {
    const id = launches.findLast((launch) => launch.model === model && !launch.mixed)?.rawModel ?? model;
    return { model: id && model === from.model && !id.endsWith(variant) ? id + variant : id, effort };
  };
  return { table: spelt(from), lower: spelt(to) };
}

/** Its agent file's, else the host's own choice for that agent. A null part is its caller's. */
function unaskedSetting(team: Team, row: TableRow, launches: Launch[]): Setting {
  const file = agentFileRow(team, { ...row, framework: NO_FRAMEWORK })?.setting;
  const [model = null, effort = null] = SETTING_PARTS.map((part) => {
    const last = launches.findLast((launch) => !isNamedInCall(launch, part) && launch.parent?.[part] && launch[part]);
    return file?.[part] ?? (last?.parent?.settings.every((its) => its[part] !== last[part]) ? last[part] : null);
  });
  return { model, effort };
}

/** Seats whose setting is their session's would change with it. */
function inheritors(team: Team, session: TableRow, classOf: (row: TableRow) => Launch[], { from, to }: TrialTerms) {
  const changed = SETTING_PARTS.filter((part) => from[part] !== to[part]);
  const names = tableInForce(team, session.project).flatMap((row) => {
    const launches = classOf(row);
    if (row.host !== session.host || row.seat === "session" || (row.tier && !launches.length)) return [];
    const [last, unasked] = [launches.at(-1), unaskedSetting(team, row, launches)];
    const inherited = changed.filter((part) => unasked[part] === null && !(last && isNamedInCall(last, part)));
    if (!inherited.length) return [];
    const lowered = { ...settingOf(last ?? from), ...Object.fromEntries(inherited.map((part) => [part, to[part]])) };
    const floor = floorBrokenBy(row, lowered);
    if (floor) refuse(`${row.seat} inherits from its session, and would go below a floor. ${floor.reason}`);
    return row.seat;
  });
  const seats = unique(names).join(", ");
  return seats ? [`These seats inherit from their session, so they will run lower with it: ${seats}.`] : [];
}

export function planTrial(team: Team, request: TrialRequest): TrialPlan {
  const project = findProject(team, request.project);
  const row = findRow(team, parseFilter(request, team), project);
  const unassignable = whyUnassignable(row);
  if (unassignable) refuse(unassignable);
  const ofHost = team.launches.filter((launch) => launch.project === project && launch.host === row.host);
  const byClass = groupBy(ofHost, (launch) => findTableRow(team, launch).classKey);
  const classOf = ({ classKey }: TableRow) =>
    byClass.get(classKey)?.filter(({ trial }) => trial?.arm !== "lower") ?? [];
  const ran = classOf(row);
  if (row.seat !== "session" && ran.length > 0 && ran.every(({ isSession }) => isSession))
    refuse(`${row.seat} runs only as a session of its own, which the coin leaves alone. ${PASTE_INSTEAD}`);
  const from = currentSetting(row, ran) ?? withModelId(row.standIn ?? row.setting, project);
  if (!from.model) refuse(`No launch or row shows the model of ${classNameOf(row)} yet. Run it once.`);
  const to = request.to ? parseTarget(request.to, from, row, team.config) : suggestedTarget(team, row, from);
  checkTarget(row, from, to);
  const terms = { project: project.id, host: row.host.name, seat: row.seat, tier: row.tier, from, to };
  const isSession = row.seat === "session";
  const reach = {
    places: project.aliases,
    type: isSession ? null : row.type,
    row: row.setting,
    unasked: isSession ? from : unaskedSetting(team, row, ran),
    told: isSession ? toldInFlags(row, ofHost, from, to) : toldInCall(row, from, to),
  };
  const notes = isSession ? inheritors(team, row, classOf, terms) : [];
  return { ...terms, untilClear: request.untilClear ?? false, reach, notes };
}

/** The first round of its terms that this machine has not run, even if the trial file was lost since. */
export function newTrial(team: Team, { notes: _, ...plan }: TrialPlan, now: number): Trial {
  const rival = team.trials.find(
    (one) =>
      isRunning(one, now) &&
      plan.reach.places.includes(one.project) &&
      (["host", "seat", "tier"] as const).every((key) => one[key] === plan[key]),
  );
  if (rival)
    refuse(`Trial ${rival.id} is running on ${classNameOf(plan)}. Stop it first: seatwise trial stop ${rival.id}`);
  const used = new Set([...team.trials.map(({ id }) => id), ...ownAssigned(team).map(({ trial }) => trial?.id)]);
  let round = 1;
  while (used.has(trialId(plan, round))) round++;
  return { id: trialId(plan, round), ...plan, startedAt: now, stopped: null };
}

/** The launches that this machine's coin assigned. */
export const ownAssigned = (team: Team): Launch[] =>
  team.launches.filter(
    ({ trial, sightings }) =>
      trial && sightings.some(({ fact, source }) => fact.trial && source.machine === team.machine),
  );

/** The class's row as it is now. Undefined where the project's records are out of scope. */
export function rowOfTrial(team: Team, { project: id, host, seat, tier, reach }: Trial): TableRow | undefined {
  const project = team.projects.find(({ aliases }) => aliases.includes(id));
  return (project ? tableInForce(team, project) : []).find(
    (row) =>
      row.host.name === host &&
      row.seat === seat &&
      row.tier === tier &&
      !row.within &&
      (!reach.type || row.type === reach.type),
  );
}

/** A row that is merely unread, as where only transcripts were named, has not changed. */
export function hasRowChanged(team: Team, trial: Trial): boolean {
  const row = rowOfTrial(team, trial);
  const isWritten = row && row.origin !== "stand-in" && row.origin !== "default";
  return Boolean(isWritten && !isSameSetting(row.setting, trial.reach.row) && !follows(trial.from, row.setting));
}
