import { AGENT_FILES, type TableFile, tieredRowsOf } from "../model";
import type { Proposal } from "../reports/rule/proposal";
import { formatSetting } from "../text/format";
import { editAgentFile, newAgentFile, sessionSettings, settingLines } from "./agent-file";

/** By `fileKey`. A file that could not be read is absent. */
export type TableFiles = ReadonlyMap<string, TableFile>;

export const fileKey = ({ row }: Proposal): string => `${row.file?.root}\n${row.file?.path}`;

export interface FileEdit {
  /** Null for a project whose folder is unknown. */
  folder: string | null;
  path: string;
  /** Null for a new file. */
  before: string | null;
  after: string;
}

/** What to do by hand, where no patch can do it. */
interface Advice {
  sentence: string;
  lines?: string;
}

/** How one proposal is carried out. */
export interface Change {
  proposal: Proposal;
  /** Changes to one file share one edit. */
  edit?: FileEdit;
  advice?: Advice;
}

const NEW_FILE =
  "This seat has no agent file. A new one replaces its built-in instructions and tools, so add what it needs.";

function withoutFile(proposal: Proposal): Change {
  const { row, to, project } = proposal;
  const byHand = (sentence: string, lines?: string) => ({ proposal, advice: { sentence, lines } });
  const plugin = row.table.adviceFor?.(row.seat.toLowerCase(), row.host, to);
  if (plugin) return byHand(plugin);
  if (row.origin === "config") return byHand(`Set ${row.seat} to ${formatSetting(to)} wherever it is launched.`);
  if (row.seat === "session") {
    const settings = sessionSettings(proposal);
    return settings
      ? byHand(`Set at the top level of ${settings.path}:`, settings.text)
      : byHand(`Start sessions on ${formatSetting(to)}.`);
  }
  const { builtIn, reachesPlugins } = row.host.agentFiles ?? {};
  // Such an agent is defined in a file that was not read, and a new one would wipe out its instructions.
  const isUnseen = row.table === AGENT_FILES && builtIn && !builtIn.includes(row.type ?? row.seat);
  const file = isUnseen || (row.type?.includes(":") && !reachesPlugins) ? undefined : newAgentFile(proposal);
  if (!file) return byHand(`Write in the file that defines ${row.type ?? row.seat}:`, settingLines(proposal));
  const folder = project.tables.findLast(({ personal, root }) => root && !personal)?.root ?? null;
  return {
    proposal,
    edit: { folder, path: file.path, before: null, after: file.text },
    advice: { sentence: NEW_FILE },
  };
}

/** Where the file that holds the row is not this seat's alone, or is not what decides. */
function outsideItsFile(proposal: Proposal): Advice | undefined {
  const { host, seat, file, borrowedFrom, modelSetIn, setting } = proposal.row;
  const { config } = host.agentFiles ?? {};
  const lines = settingLines(proposal);
  if (borrowedFrom) {
    const sentence = `${borrowedFrom.title} reads ${file?.path} too. Copy it to ${host.folder}/agents/, and write in the copy:`;
    return { sentence, lines };
  }
  if (config?.declared && file?.path.endsWith(`/${config.file}`)) {
    return {
      sentence: `${file.path} declares ${seat} with no ${config.declared.key}. Name a file there that holds:`,
      lines,
    };
  }
  const isOnlyModel = proposal.to.effort === proposal.from.effort && setting.model !== proposal.to.model;
  return modelSetIn && !file && isOnlyModel
    ? { sentence: `Its model is set in ${modelSetIn}, so it needs no agent file.` }
    : undefined;
}

export function planChanges(proposals: Proposal[], files: TableFiles): Change[] {
  const edits = new Map<string, FileEdit>();
  return proposals.map((proposal): Change => {
    const { row } = proposal;
    const tiered = tieredRowsOf(row);
    if (proposal.cannotApply) return { proposal };
    const elsewhere = tiered ? undefined : outsideItsFile(proposal);
    if (elsewhere) return { proposal, advice: elsewhere };
    if (!row.file && !tiered) return withoutFile(proposal);
    const key = fileKey(proposal);
    const file = files.get(key);
    const edit =
      edits.get(key) ?? (file && { folder: file.folder, path: file.path, before: file.text, after: file.text });
    const after = edit && (tiered?.edit ?? editAgentFile)(edit.after, proposal);
    if (edit && after === edit.after)
      return { proposal, advice: { sentence: `${edit.path} has this setting already.` } };
    if (edit && after !== undefined) {
      edits.set(key, Object.assign(edit, { after }));
      return { proposal, edit };
    }
    const fault = `${row.file?.path ?? tiered?.fileTitle} ${file ? "cannot take this change" : "was not found as UTF-8 text"}`;
    if (tiered) return { proposal, advice: { sentence: `No patch: ${fault}. Export it as toml or command.` } };
    return { proposal, advice: { sentence: `No patch: ${fault}. Give the agent:`, lines: settingLines(proposal) } };
  });
}
