// A workspace's own files: each framework's records, and each host's agent files and settings.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { extname, join } from "node:path";
import {
  type Adapters,
  AGENT_FILE_EXTENSIONS,
  type Found,
  type Host,
  type Reader,
  type Records,
} from "../../lib/model";
import { agentFilesReader, settingsReader } from "../read/tables/host-files";
import { Walk } from "./walk";

type WasRead = (found: Found) => boolean;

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

export const hostHome = ({ folder, homeVariable = "" }: Host): string =>
  process.env[homeVariable] || join(homedir(), folder);

function findAgentFiles(root: string, host: Host, personal: boolean): Found[] {
  if (!host.agentFiles) return [];
  const { format, config } = host.agentFiles;
  const home = personal ? hostHome(host) : join(root, host.folder);
  const folder = join(home, "agents");
  const files = existsSync(folder) ? new Walk().listFiles(folder) : [];
  const companions = files.filter((file) => extname(file).toLowerCase() === AGENT_FILE_EXTENSIONS[format]);
  if (config && existsSync(join(home, config.file))) companions.push(join(home, config.file));
  return [{ reader: agentFilesReader(host, personal).name, path: folder, companions, projectFolder: root }];
}

function findSettings(root: string, host: Host): Found[] {
  const path = host.settings && join(root, host.folder, host.settings.file);
  return path ? [{ reader: settingsReader(host).name, path, projectFolder: root }] : [];
}

export const findPersonalAgents = ({ hosts }: Adapters, wasRead: WasRead): Found[] =>
  hosts.flatMap((host) => findAgentFiles(homedir(), host, true)).filter((found) => isOrWasThere(found, wasRead));

export const workspaceRecords = ({ hosts, frameworks }: Adapters): Records => ({
  readers: [
    ...frameworks.flatMap(({ records }) => records?.readers ?? []),
    ...hosts.flatMap((host) => [settingsReader(host), agentFilesReader(host, false), agentFilesReader(host, true)]),
  ],
  find: (root, listFiles, wasRead) => [
    ...frameworks.flatMap(({ records }) => records?.find(root, listFiles, wasRead) ?? []),
    ...hosts
      .flatMap((host) => [...findSettings(root, host), ...findAgentFiles(root, host, false)])
      .filter((found) => isOrWasThere(found, wasRead)),
  ],
});
