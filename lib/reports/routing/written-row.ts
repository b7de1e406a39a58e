import {
  AGENT_FILES,
  normaliseEffort,
  normaliseModel,
  type Prescription,
  type Seated,
  type Setting,
  type TableRow,
  type TableRowFact,
  type Team,
  TIERS,
  USUAL_TIER,
} from "../../model";
import { type AgentFile, findAgentFile, findModelOverride } from "./precedence";
import { tableVersions, versionAt } from "./versions";

/** What some table has written down for a seat. */
export interface WrittenRow
  extends Prescription,
    Pick<TableRow, "table" | "tier" | "origin" | "source" | "file">,
    Partial<Pick<TableRow, "within" | "modelSetIn" | "borrowedFrom">> {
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

function tieredRow(team: Team, seated: Seated, at?: number): WrittenRow | undefined {
  const [seat, { table }] = [seated.seat.toLowerCase(), seated.framework];
  if (!table?.tiered?.seats.includes(seat)) return undefined;
  const tier = TIERS.find((known) => known === seated.tier) ?? USUAL_TIER;
  const versions = tableVersions(seated.project, table.name);
  const version = versionAt(versions, at);
  const own = forTier(version?.rows.filter((row) => row.seat === seat) ?? [], tier);
  const file = version?.file ? { root: version.root, path: version.file } : null;
  const row = { table, tier, file, ...table.tiered.rowOf(seat, tier, seated.host, own && settingIn(team, own)) };
  if (!own) return { ...row, origin: "default", source: table.title };
  return {
    ...row,
    origin: "project",
    source: `models in ${file?.path ?? "config.toml"}`,
    firstSeenAt: versions[0]?.at,
  };
}

const pathOf = ({ personal, row }: AgentFile) => `${personal ? "~/" : ""}${row.file ?? "its agent file"}`;

/** What the host's own files give the seat, whatever a framework or Seatwise's config prescribes. */
export function agentFileRow(team: Team, seated: Seated, at?: number): WrittenRow | undefined {
  const [own, override] = [findAgentFile(seated, team.config.hosts, at), findModelOverride(seated, at)];
  const first = override ?? own;
  if (!first) return undefined;
  return {
    table: AGENT_FILES,
    tier: null,
    setting: settingIn(team, { ...own?.row, ...first.row }),
    conditions: [],
    origin: first.personal ? "personal" : "project",
    source: pathOf(first),
    file: own?.row.file ? { root: own.root, path: own.row.file } : null,
    within: own?.within,
    modelSetIn: override && pathOf(override),
    borrowedFrom: own?.owner === seated.host ? undefined : own?.owner,
    firstSeenAt: first.firstSeenAt,
  };
}

function defaultRow({ framework: { table }, seat, host }: Seated): WrittenRow | undefined {
  const row = table?.rowOf?.(seat.toLowerCase(), host);
  return table && row && { ...row, table, tier: null, origin: "default", source: table.title, file: null };
}

function underConfig(team: Team, seated: Seated, row: WrittenRow): WrittenRow {
  const rows = team.config.table.filter(({ seat }) => seat.toLowerCase() === seated.seat.toLowerCase());
  const tier = row.tier ?? (rows.some((own) => own.tier) ? seated.tier : null);
  const own = forTier(rows, tier);
  if (!own) return { ...row, tier };
  const source = "the table in Seatwise's config";
  return { ...row, tier, setting: settingIn(team, own), origin: "config", source, firstSeenAt: undefined };
}

/** The first that has the seat: Seatwise's config, a table with tiers, an agent file, the framework's default. */
export function writtenRow(team: Team, seated: Seated, at?: number): WrittenRow {
  const [agentFile, convention] = [agentFileRow(team, seated, at), defaultRow(seated)];
  const row = tieredRow(team, seated, at) ??
    (agentFile ? { ...agentFile, conditions: convention?.conditions ?? [] } : convention) ?? {
      table: AGENT_FILES,
      tier: null,
      setting: NOTHING,
      conditions: [],
      origin: "stand-in",
      source: "",
      file: null,
    };
  return underConfig(team, seated, row);
}
