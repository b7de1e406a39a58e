import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import type { Host } from "../../lib/facts/types";
import { HOSTS } from "../../lib/filter";
import type { Found, Reader } from "../reader";
import { Walk } from "../walk";
import { agentFilesReader } from "./agent-files";
import { claudeSettingsReader, codexSettingsReader } from "./settings";
import { wuweiConfigReader, wuweiFolder } from "./wuwei-config";

const MOVES_HOME: Partial<Record<Host, string>> = { claude: "CLAUDE_CONFIG_DIR", codex: "CODEX_HOME" };

export const tableReaders: Reader[] = [
  wuweiConfigReader,
  claudeSettingsReader,
  codexSettingsReader,
  ...HOSTS.flatMap((host) => [agentFilesReader(host, false), agentFilesReader(host, true)]),
];

function agentFilesOf(root: string, host: Host, personal: boolean): Found {
  const home = (personal && process.env[MOVES_HOME[host] ?? ""]) || join(root, `.${host}`);
  const [folder, config] = [join(home, "agents"), join(home, "config.toml")];
  const companions = (existsSync(folder) ? new Walk().listFiles(folder) : []).filter(
    (file) => extname(file).toLowerCase() === (host === "codex" ? ".toml" : ".md"),
  );
  if (host === "grok" && existsSync(config)) companions.push(config);
  return { reader: agentFilesReader(host, personal).name, path: folder, companions, place: root };
}

/**
 * A workspace's routing tables and settings. With `personal`, `root` is the home folder, and only its agents count.
 * One that was read and is gone is still found: its rows no longer hold.
 */
export function findTables(
  root: string,
  { personal, wasRead }: { personal: boolean; wasRead(found: Found): boolean },
): Found[] {
  const files: Found[] = [
    { reader: wuweiConfigReader.name, path: join(root, wuweiFolder(root), "config.toml"), place: root },
    { reader: claudeSettingsReader.name, path: join(root, ".claude", "settings.json"), place: root },
    { reader: codexSettingsReader.name, path: join(root, ".codex", "config.toml"), place: root },
  ];
  return [...(personal ? [] : files), ...HOSTS.map((host) => agentFilesOf(root, host, personal))].filter(
    (found) => found.companions?.length || existsSync(found.path) || wasRead(found),
  );
}
