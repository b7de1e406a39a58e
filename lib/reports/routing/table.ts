import {
  AGENT_FILES,
  findSetting,
  follows,
  mayFollow,
  normaliseEffort,
  normaliseModel,
  type Seated,
  type Setting,
  type TableRow,
  type Team,
  USUAL_TIER,
} from "../../model";
import { DAY, getOrCreate } from "../../util";
import { launchesOfSeat, mostUsed, wasMostUsed } from "./most-used";
import { settingsFiles, startFolder } from "./precedence";
import { type WrittenRow, writtenRow } from "./written-row";

const STAND_IN = "the seat's most used setting, standing in for a table";
/** How far either side of a time its launches show what the table then was. */
const NEARBY = 14 * DAY;

/** The host's settings prescribe nothing, since `/model` overrules them. They do show what a session starts on. */
function sessionDefault(team: Team, { project, host }: Seated, at: number): Setting {
  // `/model` rewrites the file in the home, so that one says only what was picked last.
  const files = settingsFiles(project, host, "", at).filter(({ origin }) => origin !== "personal");
  const [model, effort] = ["model", host.settings?.effortKey ?? ""].map((key) => findSetting(files, key)?.value);
  return { model: normaliseModel(model, team.config.aliases), effort: normaliseEffort(effort) };
}

function findStandIn(team: Team, seated: Seated, named: Setting, at: number) {
  const window = { from: at - team.config.rule.windowDays * DAY, to: at };
  const within = (period: typeof window | null, fits = follows) =>
    mostUsed(launchesOfSeat(team, seated, period).filter((launch) => fits(launch, named)));
  return within(window) ?? within(window, mayFollow) ?? within(null) ?? within(null, mayFollow);
}

interface Moment {
  time: number;
  endOfDay: number;
  /** Before the first version seen. */
  isEarly: boolean;
}

function heldThen(team: Team, seated: Seated, row: WrittenRow, at: number) {
  const isMostUsedUntil = (end: number) => {
    const launches = launchesOfSeat(team, seated, { from: at - NEARBY, to: Math.min(end, row.firstSeenAt ?? at) });
    return wasMostUsed(
      row.setting,
      row.tier ? launches.filter(({ tier }) => (tier ?? USUAL_TIER) === row.tier) : launches,
    );
  };
  // A row that came in soon after would otherwise outvote the one that held.
  return isMostUsedUntil(at) && isMostUsedUntil(at + NEARBY);
}

function complete(team: Team, seated: Seated, written: WrittenRow, { time, endOfDay, isEarly }: Moment): TableRow {
  const { project, host, seat, type, framework } = seated;
  const { firstSeenAt: _, within = "", ...row } = written;
  const setsNothing = row.setting.model === null && row.setting.effort === null;
  const plugin = row.table === AGENT_FILES && type?.includes(":") ? type : "";
  const usual = (named: Setting) => findStandIn(team, seated, named, endOfDay);
  const standIn = () => (seat === "session" && usual(sessionDefault(team, seated, time))) || usual(row.setting);
  return {
    ...row,
    ...(setsNothing && { source: STAND_IN, origin: row.origin === "personal" ? "personal" : "stand-in" }),
    classKey: [project.id, row.table.name, host.name, plugin, seat, row.tier, ...(within ? [within] : [])].join("\n"),
    within,
    project,
    host,
    seat,
    type,
    standIn: row.setting.model === null ? standIn() : null,
    isKnown: !isEarly || heldThen(team, seated, written, endOfDay),
    floors: framework.table?.floorsOf?.(seat.toLowerCase()) ?? [],
  };
}

type Cached = { written: WrittenRow; rows: Map<number, TableRow> };
const known = new WeakMap<Team, Map<string, Cached>>();

/**
 * The row that holds for a launch's seat class: in the latest table, or in the one that was in force `at` a time.
 * There always is one. Where no table names the seat, it prescribes nothing and has a `standIn`.
 */
export function findTableRow(team: Team, seated: Seated, at?: number | null): TableRow {
  const { project, framework, host, type, seat, tier } = seated;
  const time = at ?? Number.POSITIVE_INFINITY;
  const byKey = getOrCreate(known, team, () => new Map());
  const versionsBefore = project.tables.filter((table) => (table.at ?? 0) <= time).length;
  const restoredBefore = project.tables.filter((table) => (table.changedAt ?? 0) <= time).length;
  const settingsBefore = seat === "session" ? project.settings.filter(({ at }) => (at ?? 0) <= time).length : 0;
  const within = project.tables.some((table) => table.within) ? startFolder(seated) : "";
  const key = `${within}\n${project.id}\n${framework.name}\n${host.name}\n${type}\n${seat}\n${tier}\n${versionsBefore}\n${restoredBefore}\n${settingsBefore}`;
  const { written, rows } = getOrCreate(byKey, key, () => ({
    written: writtenRow(team, seated, time),
    rows: new Map(),
  }));
  const isEarly = time < (written.firstSeenAt ?? 0);
  // Only what rests on the seat's launches can differ from day to day.
  const day = isEarly || written.setting.model === null ? Math.floor(Math.min(time, team.latestAt ?? 0) / DAY) : 0;
  return getOrCreate(rows, day, () => complete(team, seated, written, { time, endOfDay: (day + 1) * DAY, isEarly }));
}
