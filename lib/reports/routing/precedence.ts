// Which agent file and which settings files a host reads for a launch, in the host's own order.

import { folderId } from "../../derive/projects/ids";
import type { Host, Project, Seated, SettingsFile, TableRowFact } from "../../model";
import { findFirst, getOrCreate, pathAndAbove, plainPath } from "../../util";
import { hostSettings, tableVersions, versionAt } from "./versions";

/** git forgets a worktree once it is removed, so only its place tells it from a subfolder. */
const WORKTREE = /^(?:.*\/)?\.?worktrees?\/[^/]+\/?/;

const knownFolders = new WeakMap<Project, Map<string, string>>();

function fromTop(cwd: string, { aliases }: Project): string {
  const top = [...pathAndAbove(plainPath(cwd))].find((folder) => aliases.includes(folderId(folder)));
  // Cut from the path as recorded, since a plain one may have lost its case.
  const below = top ? cwd.normalize().slice(top.length + 1) : "";
  return below.replaceAll("\\", "/").replace(WORKTREE, "").replace(/\/$/, "");
}

/** The folder that its session began in, from the project's top. Empty at the top, and where it is unknown. */
export function startFolder({ within, project, parent, sightings = [] }: Seated): string {
  if (within !== undefined) return within;
  // An agent's own folder follows its parent's `cd`.
  const cwd = findFirst([parent?.sightings ?? [], sightings], (own) => findFirst(own, ({ fact }) => fact.cwd));
  const byPath = getOrCreate(knownFolders, project, () => new Map());
  return cwd ? getOrCreate(byPath, cwd, () => fromTop(cwd, project)) : "";
}

/** Nearest first, ending with the top. */
const foldersUp = (within: string) => [...pathAndAbove(within), ""];

const pathIn = (within: string, host: Host, file: string) => [within, host.folder, file].filter(Boolean).join("/");

export interface AgentFile {
  row: TableRowFact;
  /** The host whose folder holds it. */
  owner: Host;
  personal: boolean;
  within: string;
  root: string | null;
  /** When the first version of its folder was saved. */
  firstSeenAt: number | undefined;
}

const isOverride = ({ file }: TableRowFact, { agentFiles }: Host) =>
  Boolean(agentFiles?.config?.readModels && file?.endsWith(`/${agentFiles.config.file}`));

function agentFilesIn(project: Project, owner: Host, personal: boolean, within: string, at?: number): AgentFile[] {
  const versions = tableVersions(project, owner.name, personal, within);
  const { rows = [], root = null } = versionAt(versions, at) ?? {};
  // Of two files for one agent, the later wins.
  return rows.map((row) => ({ row, owner, personal, within, root, firstSeenAt: versions[0]?.at })).reverse();
}

/** By the whole agent type, since a project's `reviewer` is not a plugin's. */
function pick(files: AgentFile[], { host, type, seat }: Seated): AgentFile | undefined {
  const name = type ?? seat;
  const exact = files.find(({ row }) => row.seat === name);
  if (exact || host.agentFiles?.builtIn?.includes(name)) return exact;
  return files.find(({ row }) => row.seat.toLowerCase() === name.toLowerCase());
}

export function findAgentFile(seated: Seated, hosts: readonly Host[], at?: number): AgentFile | undefined {
  const { project, host } = seated;
  const owners = [host, ...hosts.filter(({ name }) => name === host.agentFiles?.borrowsFrom)];
  const folders = foldersUp(host.agentFiles?.isNested ? startFolder(seated) : "");
  const files = [
    ...folders.flatMap((within) => owners.flatMap((owner) => agentFilesIn(project, owner, false, within, at))),
    ...owners.flatMap((owner) => agentFilesIn(project, owner, true, "", at)),
  ];
  return pick(
    files.filter(({ row, owner }) => !isOverride(row, owner)),
    seated,
  );
}

/** The line of the user's own config that names the seat's model over any agent file. */
export function findModelOverride(seated: Seated, at?: number): AgentFile | undefined {
  const files = agentFilesIn(seated.project, seated.host, true, "", at);
  return pick(
    files.filter(({ row, owner }) => isOverride(row, owner)),
    seated,
  );
}

/** Those that a session reads when it begins `within` a folder, strongest first, whether they exist or not. */
export function settingsFiles(project: Project, host: Host, within: string, at?: number): SettingsFile[] {
  if (!host.settings) return [];
  const { file, localFile, isInherited } = host.settings;
  const inProject = (folder: string, name: string, local: boolean): SettingsFile => ({
    path: pathIn(folder, host, name),
    origin: local ? "local" : "project",
    values: hostSettings(project, host.name, at, { within: folder, local }),
  });
  const personal = hostSettings(project, host.name, at, { personal: true });
  return [
    ...(localFile ? [...new Set(["", within])].map((folder) => inProject(folder, localFile, true)) : []),
    ...(isInherited ? foldersUp(within) : [within]).map((folder) => inProject(folder, file, false)),
    { path: pathIn("~", host, file), origin: "personal", values: personal },
  ];
}

/** The settings of its time. This machine's own files say nothing of a teammate's launch. */
export function settingsOf(seated: Seated, at?: number): SettingsFile[] {
  const files = settingsFiles(seated.project, seated.host, startFolder(seated), at);
  return seated.sightings?.[0]?.fact.project ? files.filter(({ origin }) => origin === "project") : files;
}
