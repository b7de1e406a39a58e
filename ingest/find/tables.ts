import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { wuweiConfigReader, wuweiFolder } from "../../adapters/frameworks/wuwei/config";
import type { Host } from "../../lib/model/facts";
import { HOSTS } from "../../lib/model/filter";
import type { Found, Reader } from "../../lib/model/reader";
import { agentFilesReader } from "../read/tables/agent-files";
import { claudeSettingsReader, codexSettingsReader } from "../read/tables/settings";
import { Walk } from "./walk";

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
  return { reader: agentFilesReader(host, personal).name, path: folder, companions, projectFolder: root };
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
    { reader: wuweiConfigReader.name, path: join(root, wuweiFolder(root), "config.toml"), projectFolder: root },
    { reader: claudeSettingsReader.name, path: join(root, ".claude", "settings.json"), projectFolder: root },
    { reader: codexSettingsReader.name, path: join(root, ".codex", "config.toml"), projectFolder: root },
  ];
  return [...(personal ? [] : files), ...HOSTS.map((host) => agentFilesOf(root, host, personal))].filter(
    (found) => found.companions?.length || existsSync(found.path) || wasRead(found),
  );
}
