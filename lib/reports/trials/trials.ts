import {
  AGENT_FILES,
  type AgentKeys,
  type Filter,
  familyOf,
  follows,
  isAlias,
  isLower,
  isMeasured,
  isSameSetting,
  itemNamed,
  launchCount,
  matchesLaunch,
  mayFollow,
  type Part,
  type Setting,
  type TableRow,
  type Team,
  wordFor,
} from "../../model";
import { formatSetting } from "../../text/format";
import { agentKeyLines } from "../../text/frontmatter";
import { DAY, groupBy, isWithin, unique } from "../../util";
import { buildsInSessions } from "../outcomes/linkage";
import { mostUsed } from "../routing/most-used";
import { findTableRow } from "../routing/table";
import { evidenceWindow } from "../rule/classes";
import { findTrivial } from "../rule/counting";
import { findObstacle } from "../rule/obstacles";
import type { Proposal } from "../rule/proposal";
import { makeProposals } from "../rule/proposals";
import { classNameOf } from "../rule/wording";
import { judgeChanges } from "./after-change";
import { estimateSaving, lowerSettings, type SavingEstimate } from "./estimate";

/** Text to paste, and where it goes. */
export interface Lines {
  where: string;
  text: string;
  isForBrief?: boolean;
}

/** A name from a record cannot add a line of its own. */
const textOf = (lines: (string | null)[]) => lines.flatMap((line) => line?.replace(/\s+/g, " ") ?? []).join("\n");

/** Undefined where no call can run that version. */
function callKeys({ host, project }: TableRow, from: Setting, to: Setting): AgentKeys | undefined {
  const { effortOption = "effort", takesFamilyWord, takesFileKeys } = host.call ?? {};
  if (takesFileKeys) return host.agentFiles?.writeSetting(to);
  const word = wordFor(to.model ?? "", project);
  const effort: AgentKeys[number] = [effortOption, to.effort];
  if (!takesFamilyWord) return [["model", to.model], effort];
  if (isAlias(word)) return [["model", word], effort];
  // The word would launch another version, and the seat gets this one without it.
  return to.model === from.model ? [effort] : undefined;
}

function briefLines(row: TableRow, { model, effort }: Setting, keys: AgentKeys): Lines {
  const named = [wordFor(model ?? "", row.project), effort].filter(Boolean).join(" ");
  const call = keys.flatMap(([key, value]) => (value ? `\`${key}: ${value}\`` : []));
  return {
    isForBrief: true,
    where: `At the top of each brief, with ${call.join(" and ")} in the call`,
    text: textOf([`Model: ${named} (${classNameOf(row)})`, "Model reason: trial of a lower setting"]),
  };
}

function fileLines({ host, setting, project }: TableRow, file: string, { model, effort }: Setting): Lines {
  const named = setting.model === model || !host.call?.takesFamilyWord ? model : wordFor(model ?? "", project);
  const keys = host.agentFiles?.writeSetting({ model: named, effort }) ?? [];
  const lines = agentKeyLines(keys, host.agentFiles?.format);
  return { where: `In ${file}, which changes the row for every launch`, text: textOf(lines) };
}

/** The host's settings stay as they are, or the trial would become the table's setting. */
function sessionLines({ host, seat, type }: TableRow, to: Setting): Lines {
  const sessions = host.coin?.sessions;
  const asAgent = (seat !== "session" && host.agentFiles?.startFlags?.(type ?? seat)) || [];
  const words = sessions && [sessions.program, ...asAgent, ...sessions.flagsFor(to)];
  // A name from a record must not become a command of its own.
  const isSafe = words?.every((word) => /^[\w.=:/-]+$/.test(word));
  return { where: "Start the next sessions with", text: textOf([(isSafe && words?.join(" ")) || formatSetting(to)]) };
}

/** The brief comes first: it leaves the table as it is, so the rule still sees a lower setting. */
export function linesToPaste(row: TableRow, from: Setting, to: Setting): Lines[] {
  if (row.seat === "session") return [sessionLines(row, to)];
  const path = row.table === AGENT_FILES && !row.borrowedFrom && !row.modelSetIn ? row.file?.path : undefined;
  const file = path && `\`${row.origin === "personal" ? "~/" : ""}${path}\``;
  const isPinned =
    row.host.agentFiles?.beatsCall && file && row.setting[row.setting.model === to.model ? "effort" : "model"];
  const keys = isPinned ? undefined : callKeys(row, from, to);
  if (!keys) return [fileLines(row, file ?? "its agent file", to)];
  return [briefLines(row, to, keys), ...(file ? [fileLines(row, file, to)] : [])];
}

/** How many a reader is shown at first. */
export const TOP_TRIALS = 3;
const MONTH_DAYS = 30;
/** Nobody chooses these seats' models. */
const UNROUTED = new Set(["overhead", "unknown", "fork"]);

export interface Trial {
  row: TableRow;
  from: Setting;
  to: Setting;
  /** An estimate, and no evidence. Null where a count, a price or the cost index is lacking. */
  saving: (SavingEstimate & { perMonth: number }) | null;
  /** The merged items that count so far, where the trial is running. */
  progress: number | null;
  needed: number;
  /** Why more items would not move the running trial, in whole sentences. */
  obstacle: string | null;
  /** Until it has them all, if every item of the class takes part. Null where the class has merged nothing. */
  days: number | null;
  /** The days of work that the pace is taken from. */
  paceDays: number;
  lines: Lines[];
}

/** What the class runs on when it follows its row: the version that it used last, at its most used effort. */
export function currentSetting(row: TableRow, launches: Part[]): Setting | null {
  // A habit is of a family. Holding a trial's arm to the most used version would undo an upgrade.
  const family = familyOf(row.standIn?.model ?? null)?.name ?? null;
  const named = row.standIn && isAlias(family) ? { ...row.standIn, model: family } : (row.standIn ?? row.setting);
  const fitting = launches.filter((launch) => launch.model !== null && mayFollow(launch, named));
  const following = fitting.some(isMeasured) ? fitting.filter(isMeasured) : fitting;
  const usual = mostUsed(following.filter(({ model }) => model === following.at(-1)?.model));
  return usual && { ...usual, effort: usual.effort ?? named.effort };
}

/** An override, or one stray launch, is no trial. */
function isDeliberate({ counted, row }: Proposal): boolean {
  // Nobody asks for a session's setting: its owner picks it.
  if (row.seat === "session") return launchCount(counted.map(({ first }) => first)) > 1;
  const asked = counted.filter(({ first }) =>
    follows(first, row.table.familyWords?.onHost(first.asked, first.host) ?? first.asked),
  );
  return asked.length > 1 || asked.some(({ first }) => first.reason);
}

function nextStep(
  row: TableRow,
  from: Setting,
  proposals: Proposal[],
): { to: Setting; running?: Proposal } | undefined {
  // The steward has a decision to take first.
  if (proposals.some(({ status }) => status === "ready" || status === "review" || status === "unmeasured")) return;
  const isSettled = (setting: Setting) =>
    proposals.some(
      ({ to, status, floor }) =>
        status !== "collecting" &&
        (isSameSetting(setting, to) || (status === "blocked" && !floor && isLower(setting, to))),
    );
  const next = lowerSettings(row, from).find((setting) => !isSettled(setting));
  const isMeant = (proposal: Proposal) => (next && isSameSetting(proposal.to, next)) || isDeliberate(proposal);
  const running = proposals.find((proposal) => proposal.status === "collecting" && isMeant(proposal));
  const to = running?.to ?? next;
  return to && { to, running };
}

function suggestTrial(team: Team, row: TableRow, launches: Part[], proposals: Proposal[], paceDays: number): Trial[] {
  // Sessions that only direct others never merge an item, so no trial of theirs could end.
  if (row.seat === "session" && launches.every(({ itemId }) => itemId === null)) return [];
  const from = currentSetting(row, launches) ?? proposals[0]?.from;
  const step = from && nextStep(row, from, proposals);
  if (!from || !step) return [];
  const { to, running } = step;
  const onTable = launches.filter((launch) => mayFollow(launch, from) && !launch.mixed);
  const estimate = estimateSaving(onTable, from, to, team.prices);
  if (!running && estimate && estimate.perLaunch <= 0) return [];
  const items = unique(launches.flatMap(({ itemId }) => itemNamed(team, row.project, itemId) ?? [])).filter(
    ({ status }) => status === "merged",
  );
  const merged = items.length - findTrivial(items).size;
  const obstacle = running ? findObstacle(running) : null;
  const [progress, needed] = [running?.counted.length ?? null, team.config.rule.mergedItems];
  const saving = estimate && {
    ...estimate,
    perMonth: (estimate.perLaunch * launchCount(launches) * MONTH_DAYS) / paceDays,
  };
  const days = merged && !obstacle ? Math.ceil(((needed - (progress ?? 0)) * paceDays) / merged) : null;
  // One launch is no habit, and at this pace its items would leave the window before there were enough.
  if (!running && launchCount(launches) === 1 && (days ?? 0) > team.config.rule.windowDays) return [];
  const lines = launches.every(({ isSession }) => isSession) ? [sessionLines(row, to)] : linesToPaste(row, from, to);
  return [{ row, from, to, saving, progress, needed, obstacle, days, paceDays, lines }];
}

const isRunningOn = ({ stopped, project, host, seat, tier }: Team["trials"][number], row: TableRow) =>
  !stopped && row.project.aliases.includes(project) && row.host.name === host && row.seat === seat && row.tier === tier;

/** For each seat class, the lower setting that it is trying or should try next. The largest saving comes first. */
export function suggestTrials(team: Team, filter: Filter): Trial[] {
  const window = evidenceWindow(team, filter);
  const recent = team.parts.filter((launch) => isWithin(launch.at, window));
  const proposals = groupBy(makeProposals(team, filter), ({ row }) => row.classKey);
  const goingBack = new Set(
    judgeChanges(team, filter).flatMap(({ row, advice }) => (advice === "go-back" ? row.classKey : [])),
  );
  const rowOf = (launch: Part) => findTableRow(team, launch, filter.until ? window.to - 1 : undefined);
  const isSolo = buildsInSessions(team);
  const end = Math.min(window.to, team.latestAt ?? window.to);
  return [...groupBy(recent, (launch) => launch.project).values()]
    .flatMap((ofProject) => {
      const paceDays = Math.max(1, Math.ceil((end - (ofProject[0]?.at ?? end)) / DAY));
      const routed = ofProject.filter((launch) => !UNROUTED.has(launch.seat) && matchesLaunch(launch, filter));
      return [...groupBy(routed, (launch) => rowOf(launch).classKey)].flatMap(([key, launches]) =>
        goingBack.has(key)
          ? []
          : suggestTrial(team, rowOf(launches[0] as Part), launches, proposals.get(key) ?? [], paceDays),
      );
    })
    .map((trial) => ({
      ...trial,
      lines: trial.lines.flatMap(({ isForBrief, ...lines }) => (isSolo && isForBrief ? [] : lines)),
    }))
    .filter(({ lines, row }) => lines.length > 0 && !team.trials.some((trial) => isRunningOn(trial, row)))
    .sort((a, b) => (b.saving?.perMonth ?? 0) - (a.saving?.perMonth ?? 0));
}
