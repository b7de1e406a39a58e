import { WUWEI_ROLES, WUWEI_TIERS, wuwei, wuweiRow } from "../../../adapters/frameworks/wuwei/table";
import type { TableRowFact } from "../../model/facts";
import { normaliseEffort, normaliseModel } from "../../model/settings/normalise";
import type { Setting } from "../../model/settings/setting";
import type { Prescription, Seated, TableRow } from "../../model/table";
import type { Team } from "../../model/team";
import { CONVENTIONS } from "./teams/conventions";
import { tableVersions, versionAt } from "./versions";

/** What some table has written down for a seat. */
export interface WrittenRow extends Prescription, Pick<TableRow, "table" | "tier" | "origin" | "source" | "file"> {
  /** When the first version of a project's or a person's own row was saved. */
  firstSeenAt?: number;
}

const NOTHING: Setting = { model: null, effort: null };

const settingIn = (team: Team, { model, effort }: TableRowFact): Setting => ({
  model: normaliseModel(model, team.config.aliases),
  effort: effort?.toLowerCase() === "inherit" ? null : normaliseEffort(effort),
});

const forTier = (rows: TableRowFact[], tier: string | null) =>
  rows.findLast((row) => row.tier === tier) ?? rows.findLast((row) => row.tier === undefined);

function wuweiRoleRow(team: Team, seated: Seated, at?: number): WrittenRow | undefined {
  const role = seated.seat.toLowerCase();
  if (seated.framework !== "wuwei" || !WUWEI_ROLES.includes(role)) return undefined;
  const tier = WUWEI_TIERS.find((known) => known === seated.tier) ?? "standard";
  const versions = tableVersions(seated.project, "wuwei");
  const version = versionAt(versions, at);
  const own = forTier(version?.rows.filter((row) => row.seat === role) ?? [], tier);
  const file = version?.file ? { root: version.root, path: version.file } : null;
  const row = {
    table: "wuwei" as const,
    tier,
    file,
    ...wuweiRow(role, tier, seated.host, own && settingIn(team, own)),
  };
  if (!own) return { ...row, origin: "default", source: wuwei.title };
  return {
    ...row,
    origin: "project",
    source: `models in ${file?.path ?? "config.toml"}`,
    firstSeenAt: versions[0]?.at,
  };
}

/** By the whole agent type, since a project's `reviewer` is not a plugin's. */
function agentFileRow(team: Team, { project, host, type, seat }: Seated, at?: number): WrittenRow | undefined {
  const name = (type ?? seat).toLowerCase();
  for (const origin of ["project", "personal"] as const) {
    const versions = tableVersions(project, host, origin === "personal");
    const version = versionAt(versions, at);
    const own = version?.rows.find((row) => row.seat.toLowerCase() === name);
    if (!version || !own) continue;
    return {
      table: "agent-files",
      tier: null,
      setting: settingIn(team, own),
      conditions: [],
      origin,
      source: `${origin === "personal" ? "~/" : ""}${own.file ?? "its agent file"}`,
      file: own.file ? { root: version.root, path: own.file } : null,
      firstSeenAt: versions[0]?.at,
    };
  }
  return undefined;
}

function conventionRow({ framework, seat, host }: Seated): WrittenRow | undefined {
  const convention = CONVENTIONS[framework];
  const row = convention?.rowOf(seat.toLowerCase(), host);
  if (framework === "plain" || !convention || !row) return undefined;
  return { ...row, table: framework, tier: null, origin: "default", source: convention.title, file: null };
}

function underConfig(team: Team, seated: Seated, row: WrittenRow): WrittenRow {
  const rows = team.config.table.filter(({ seat }) => seat.toLowerCase() === seated.seat.toLowerCase());
  const tier = row.tier ?? (rows.some((own) => own.tier) ? seated.tier : null);
  const own = forTier(rows, tier);
  if (!own) return { ...row, tier };
  const source = "the table in Seatwise's config";
  return { ...row, tier, setting: settingIn(team, own), origin: "config", source, firstSeenAt: undefined };
}

/** The first that has the seat: Seatwise's config, WUWEI's roles, an agent file, the framework's own table. */
export function writtenRow(team: Team, seated: Seated, at?: number): WrittenRow {
  const [agentFile, convention] = [agentFileRow(team, seated, at), conventionRow(seated)];
  const row = wuweiRoleRow(team, seated, at) ??
    (agentFile ? { ...agentFile, conditions: convention?.conditions ?? [] } : convention) ?? {
      table: "agent-files",
      tier: null,
      setting: NOTHING,
      conditions: [],
      origin: "stand-in",
      source: "",
      file: null,
    };
  return underConfig(team, seated, row);
}
