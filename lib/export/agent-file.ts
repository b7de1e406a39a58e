import { AGENT_FILE_EXTENSIONS, type AgentKeys, type Host, type TableRow, versionOfAlias } from "../model";
import { tableVersions } from "../reports/routing/versions";
import type { Proposal } from "../reports/rule/proposal";
import { agentKeyLines, parseFrontmatter, yamlValue } from "../text/frontmatter";
import { addLineAfter, setTomlValue, splice } from "./toml-edit";

/** A model as it ran, never an alias, which would launch whatever version is newest and has no evidence. */
const modelThatRan = ({ direction, counted }: Proposal) =>
  direction === "down" ? counted.at(-1)?.first.rawModel : null;

/** The keys that give an agent the new setting. `kept`: the model that its file names already. */
function keysFor(proposal: Proposal, kept: string | null): AgentKeys {
  const { to, row } = proposal;
  const keys = row.host.agentFiles?.writeSetting(to, modelThatRan(proposal)) ?? [];
  const runsAlready = kept === to.model || versionOfAlias(kept, row.project) === to.model;
  // With one key, the effort is a part of the model's.
  return runsAlready && keys.length > 1 ? keys.filter(([key]) => key !== "model") : keys;
}

function setField(text: string, key: string, value: string | null): string | undefined {
  const frontmatter = parseFrontmatter(text);
  if (!frontmatter || frontmatter === "unclosed") return undefined;
  const { fields, end } = frontmatter;
  const field = fields.get(key);
  if (!field) {
    return value === null
      ? text
      : addLineAfter(text, fields.get("model")?.end ?? end - 1, `${key}: ${yamlValue(value)}`);
  }
  if (value === null) return splice(text, text.lastIndexOf("\n", field.start - 1), text.indexOf("\n", field.end), "");
  return field.value === value ? text : splice(text, field.start, field.end, ` ${yamlValue(value)}`);
}

/** Changes only the model and effort lines. Undefined where the file cannot take the change. */
export function editAgentFile(text: string, proposal: Proposal): string | undefined {
  const { row } = proposal;
  const isToml = row.host.agentFiles?.format === "toml";
  const kept = row.origin === "config" || row.modelSetIn ? null : row.setting.model;
  let result: string | undefined = text;
  for (const [key, value] of keysFor(proposal, kept)) {
    if (result === undefined) break;
    if (!isToml) result = setField(result, key, value);
    else if (value !== null) result = setTomlValue(result, [key], value);
  }
  return result;
}

const toLines = ({ agentFiles }: Host, keys: AgentKeys) => `${agentKeyLines(keys, agentFiles?.format).join("\n")}\n`;

export const settingLines = (proposal: Proposal): string => toLines(proposal.row.host, keysFor(proposal, null));

/** Another agent's file may have the name already, and some disks ignore case. */
function freePath({ project, host, seat }: TableRow, extension: string): string {
  const rows = tableVersions(project, host.name).at(-1)?.rows ?? [];
  const taken = new Set(rows.map(({ file }) => file?.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const path = `${host.folder}/agents/${seat}${copy > 1 ? `-${copy}` : ""}${extension}`;
    if (!taken.has(path.toLowerCase())) return path;
  }
}

/** For a seat that has no file. Its name becomes a path, so it must be a plain one. */
export function newAgentFile(proposal: Proposal): { path: string; text: string } | undefined {
  const { seat, host } = proposal.row;
  if (!host.agentFiles || !/^\w[\w-]{0,63}$/.test(seat)) return undefined;
  const { format, instructionsKey } = host.agentFiles;
  const task = "Do the task in your brief, and report what you did.";
  const keys: AgentKeys = [["name", seat], ["description", `The ${seat} seat.`], ...keysFor(proposal, null)];
  return {
    path: freePath(proposal.row, AGENT_FILE_EXTENSIONS[format]),
    text: instructionsKey
      ? toLines(host, [...keys, [instructionsKey, task]])
      : `---\n${toLines(host, keys)}---\n\n${task}\n`,
  };
}

/** A session has no agent file: its setting is the host's. */
export function sessionSettings(proposal: Proposal): { path: string; text: string } | undefined {
  const { row, to, settingsFile } = proposal;
  if (!row.host.settings || !settingsFile) return undefined;
  const { file, effortKey } = row.host.settings;
  const values = { model: modelThatRan(proposal) ?? to.model, [effortKey]: to.effort ?? undefined };
  const text = file.endsWith(".toml") ? settingLines(proposal) : `${JSON.stringify(values, null, 2)}\n`;
  return { path: settingsFile, text };
}
