// A workspace's own files: each framework's records, and each host's agent files and settings.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, extname, join } from "node:path";
import {
  type Adapters,
  AGENT_FILE_EXTENSIONS,
  type Found,
  type Host,
  type Reader,
  type Records,
} from "../../lib/model";
import { isInside } from "../../lib/util";
import { agentFilesReader, filesOfConfig, settingsReader } from "../read/tables/host-files";
import { Walk } from "./walk";

type WasRead = (found: Found) => boolean;

export const hostHome = ({ folder, homeVariable = "" }: Host): string =>
  process.env[homeVariable] || join(homedir(), folder);

/** A table that was read and is gone is still found: its rows no longer hold. */
export const isOrWasThere = (found: Found, wasRead: WasRead): boolean =>
  Boolean(found.companions?.length) || existsSync(found.path) || wasRead(found);

/** The files at or under a path of the workspace whose names fit. */
export function findInWorkspace(root: string, listFiles: (folder: string) => string[]) {
  return (path: string, reader: Reader, name = /./): Found[] =>
    (existsSync(join(root, path)) ? listFiles(join(root, path)) : [])
      .filter((file) => name.test(file))
      .map((file) => ({ reader: reader.name, path: file, projectFolder: root }));
}

/** `home` is the host's own folder, in the workspace `root` or else in the user's home. */
function findAgentFiles(root: string, home: string, host: Host, personal: boolean): Found[] {
  if (!host.agentFiles) return [];
  const folder = join(home, "agents");
  const files = existsSync(folder) ? new Walk().listFiles(folder) : [];
  const extension = AGENT_FILE_EXTENSIONS[host.agentFiles.format];
  const own = files.filter((file) => extname(file).toLowerCase() === extension);
  const companions = [...new Set([...own, ...filesOfConfig(home, host.agentFiles, personal)])];
  return [{ reader: agentFilesReader(host, personal).name, path: folder, companions, projectFolder: root }];
}

function findSettings(root: string, home: string, host: Host, personal: boolean): Found[] {
  const files = [host.settings?.file, personal ? undefined : host.settings?.localFile];
  const reader = settingsReader(host, personal).name;
  return files.flatMap((file) => (file ? { reader, path: join(home, file), projectFolder: root } : []));
}

const findHostFiles = (...place: Parameters<typeof findSettings>) => [
  ...findSettings(...place),
  ...findAgentFiles(...place),
];

export const findPersonalFiles = ({ hosts }: Adapters, wasRead: WasRead): Found[] =>
  hosts
    .flatMap((host) => findHostFiles(homedir(), hostHome(host), host, true))
    .filter((found) => isOrWasThere(found, wasRead));

/** The folders between a workspace's top and one that an agent worked in. None where that is another checkout. */
function foldersDownTo(folder: string, root: string): string[] {
  const folders: string[] = [];
  for (let at = folder; at !== root && isInside(at, root); at = dirname(at)) {
    if (existsSync(join(at, ".git"))) return [];
    folders.push(at);
  }
  return folders;
}

/** The hosts' files below a workspace's top. Only sessions that began there read them, so no other folder is searched. */
export function findNestedFiles(root: string, workedIn: string[], { hosts }: Adapters, wasRead: WasRead): Found[] {
  const folders = new Set(workedIn.flatMap((folder) => foldersDownTo(folder, root)));
  return hosts
    .filter(({ agentFiles }) => agentFiles?.isNested)
    .flatMap((host) => [...folders].flatMap((folder) => findHostFiles(root, join(folder, host.folder), host, false)))
    .filter((found) => isOrWasThere(found, wasRead));
}

export const workspaceRecords = ({ hosts, frameworks }: Adapters): Records => ({
  readers: [
    ...frameworks.flatMap(({ records }) => records?.readers ?? []),
    ...hosts.flatMap((host) =>
      [false, true].flatMap((personal) => [settingsReader(host, personal), agentFilesReader(host, personal)]),
    ),
  ],
  find: (root, listFiles, wasRead) => [
    ...frameworks.flatMap(({ records }) => records?.find(root, listFiles, wasRead) ?? []),
    ...hosts
      .flatMap((host) => findHostFiles(root, join(root, host.folder), host, false))
      .filter((found) => isOrWasThere(found, wasRead)),
  ],
});
