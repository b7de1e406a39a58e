import { realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Argument, Command } from "commander";
import { HOOK_SETTINGS } from "../../ingest/hooks/settings";
import { statsOf } from "../../ingest/read/files";
import type { Host } from "../../lib/model/facts";
import { print } from "../terminal/text";

const HOSTS = Object.keys(HOOK_SETTINGS) as Host[];

/** Windows allows no double quote in a path, and its shells do not all know the single one. */
const quoted = (path: string) =>
  process.platform === "win32" ? `"${path.replaceAll("\\", "/")}"` : `'${path.replaceAll("'", "'\\''")}'`;

/** npm and npx put their own folders on the path, but only while they run. */
function recorderCommand(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const isInstalled = folders.some((folder) => folder && statsOf(join(folder, "seatwise"))?.isFile());
  return isInstalled ? "seatwise hook" : `node ${quoted(realpathSync(process.argv[1] ?? ""))} hook`;
}

export const hookSettingsCommand = new Command("hook-settings")
  .description("Print the settings that install the recorder, for you to add. No file is changed.")
  .addArgument(new Argument("[host]", "print this host's block alone, as JSON").choices(HOSTS))
  .action((host: Host | undefined) => {
    const command = recorderCommand();
    const blockOf = (of: Host) => JSON.stringify(HOOK_SETTINGS[of].block(command), null, 2);
    if (host) return print(blockOf(host));
    for (const each of HOSTS) {
      const { name, file, note = "" } = HOOK_SETTINGS[each];
      print(`${name}: add this to ${file}. ${note}`.trim(), blockOf(each), "");
    }
  });
