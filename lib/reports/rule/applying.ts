// Whether the host would run a proposal's setting once its export is followed, for that seat and no other.

import {
  findSetting,
  follows,
  type Host,
  isNamedInCall,
  type Launch,
  type Project,
  type RowChange,
  type Setting,
  type SettingsFile,
  type TableRow,
  type Team,
  tieredRowsOf,
} from "../../model";
import { formatSetting, plural } from "../../text/format";
import { getOrCreate, groupBy, isWithin, type Period, unique } from "../../util";
import { tableInForce } from "../routing/in-force";
import { settingsFiles, startFolder } from "../routing/precedence";
import { findTableRow } from "../routing/table";
import { heirs } from "./heirs";
import type { Proposal } from "./proposal";

type Applying = Pick<Proposal, "cannotApply" | "alsoChange" | "settingsFile">;
type Step = RowChange & Pick<Proposal, "from" | "status">;

const PARTS = ["model", "effort"] as const;

const known = new WeakMap<Team, Map<Project, Launch[]>>();

const launchesOf = (team: Team, project: Project) =>
  getOrCreate(known, team, () => groupBy(team.launches, (launch) => launch.project)).get(project) ?? [];

/** A row with tiers holds on these too. */
export const otherHostsOf = (team: Team, { project, seat, host }: TableRow): Host[] =>
  unique(launchesOf(team, project).flatMap((one) => (one.seat === seat && one.host !== host ? one.host : [])));

function whyNot(team: Team, change: RowChange): string | undefined {
  const { row, to } = change;
  const tiered = tieredRowsOf(row);
  if (tiered) return tiered.cannotApply(change, otherHostsOf(team, row));
  const { title, settings, agentFiles } = row.host;
  if (row.seat !== "session") return row.file ? undefined : agentFiles?.unreachable?.get(row.type ?? row.seat);
  if (!to.effort || !settings?.efforts || settings.efforts.taken.includes(to.effort)) return undefined;
  const command = settings.efforts.otherwise(to.effort);
  return `${title}'s settings cannot hold the effort ${to.effort}, and would run the default. Start each session with \`${command}\`.`;
}

/** The strongest of the project's files that names a model or an effort, else the top's shared one, or the only one. */
function fileToChange(files: SettingsFile[], { settings }: Host): SettingsFile | undefined {
  const own = files.filter(({ origin }) => origin !== "personal");
  const setsAny = ({ values }: SettingsFile) =>
    Object.keys(values).some((key) => key === "model" || key.split(".").at(-1) === settings?.effortKey);
  return own.find(setsAny) ?? own.at(-1);
}

/** `folders`: where its sessions began, the commonest first. */
function forSessions({ row: { project, host }, to }: RowChange, folders: string[]): Omit<Applying, "cannotApply"> {
  const files = folders.flatMap((within) => fileToChange(settingsFiles(project, host, within), host) ?? []);
  const [settingsFile = null, ...others] = unique(files.map(({ path }) => path));
  const ownKey = host.settings?.effortKeyOf?.(to.model ?? "") ?? "";
  const stale = files.filter((file) => (findSetting([file], ownKey)?.value ?? to.effort) !== to.effort);
  return {
    settingsFile,
    alsoChange: [
      ...others.map(
        (path) => `Add the same to \`${path}\`: sessions that begin in its folder take their setting from it.`,
      ),
      ...stale.map(({ path }) => `Remove \`${ownKey}\` from \`${path}\`: it beats the new effort.`),
    ],
  };
}

/** `usual`: the class's launches on the old setting. */
function inCalls({ row, from, to }: Step, usual: Launch[]): string[] {
  const { agentFiles } = row.host;
  // A file that beats the call needs no help, and a framework's rows are there to be named in calls.
  const parts = agentFiles?.beatsCall || row.table.tiered ? [] : PARTS;
  const naming = (part: keyof Setting) => (launch: Launch) => launch[part] !== to[part] && isNamedInCall(launch, part);
  const named = parts.filter((part) => usual.some(naming(part)));
  const count = usual.filter((launch) => named.some((part) => naming(part)(launch))).length;
  const calls = `${count} of its ${plural(usual.length, "call")} on ${formatSetting(from)} named`;
  return [
    ...(count
      ? [
          `Take the ${named.join(" and the ")} out of the calls that launch it, and of any skill or instruction that writes them: a call beats the file, and ${calls} ${named.length > 1 ? "them" : "it"}.`,
        ]
      : []),
    ...usual.flatMap((launch) => agentFiles?.bypassedBy?.(launch, to) ?? []),
  ];
}

/** The seats that take their setting from the same file. */
function sharers(team: Team, row: TableRow): string[] {
  if (!row.file || row.borrowedFrom || row.table.tiered) return [];
  const { root, path } = row.file;
  const isOther = ({ host, seat }: TableRow) => host !== row.host || seat.toLowerCase() !== row.seat.toLowerCase();
  // A host's config holds many seats, and no export edits it.
  if (path.endsWith(`/${row.host.agentFiles?.config?.file}`)) return [];
  return tableInForce(team, row.project)
    .filter((other) => other.file?.root === root && other.file.path === path && isOther(other))
    .map(
      ({ seat, host }) =>
        `First give ${seat} on ${host.title} a copy of \`${path}\` as its own file: it reads this one too.`,
    );
}

/** Only a ready proposal gets its `alsoChange`, since that looks at every launch of the project. */
export function planApplying(team: Team, step: Step, window: Period): Applying {
  const { row, from, to, status } = step;
  const cannotApply = whyNot(team, step) ?? null;
  if (cannotApply || status !== "ready") return { cannotApply, alsoChange: [], settingsFile: null };
  const recent = launchesOf(team, row.project).filter(({ host, at }) => host === row.host && isWithin(at, window));
  const own = recent.filter(
    (launch) => launch.seat === row.seat && findTableRow(team, launch).classKey === row.classKey,
  );
  const byFolder = [...groupBy(own, startFolder)].sort(([, a], [, b]) => b.length - a.length);
  const folders = byFolder.length ? byFolder.map(([folder]) => folder) : [row.within];
  const isSession = row.seat === "session";
  const sessions = isSession ? forSessions(step, folders) : undefined;
  const isOverridden = row.modelSetIn && row.setting.model !== to.model;
  const alsoChange = [
    ...(tieredRowsOf(row)?.alsoChange(step) ?? []),
    ...(sessions?.alsoChange ??
      inCalls(
        step,
        own.filter((launch) => follows(launch, from)),
      )),
    ...(isOverridden
      ? [
          `Give ${row.seat} the model ${to.model} in \`${row.modelSetIn}\`, or take it out: that file beats every agent file.`,
        ]
      : []),
    ...folders.flatMap(
      (within) => row.host.settings?.obstacles?.(settingsFiles(row.project, row.host, within), to, isSession) ?? [],
    ),
    ...sharers(team, row),
    ...heirs(team, step, own, recent),
  ];
  return { cannotApply, alsoChange: unique(alsoChange), settingsFile: sessions?.settingsFile ?? null };
}
