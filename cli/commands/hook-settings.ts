import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { Argument, Command } from "commander";
import { ADAPTERS } from "../../adapters";
import { hostHome } from "../../ingest/find/workspace";
import { statsOf } from "../../ingest/read/files";
import { pluginCommands } from "../../ingest/trials/installing";
import { quoted } from "../../lib/text/frontmatter";
import { plain, print } from "../terminal/text";

const HOSTS = ADAPTERS.hosts.flatMap((host) => (host.hooks ? { ...host, ...host.hooks.install } : []));

/** npm and npx put their own folders on the path, but only while they run. */
function recorderCommand(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const isInstalled = folders.some((folder) => folder && statsOf(join(folder, "seatwise"))?.isFile());
  return isInstalled ? "seatwise hook" : `node ${quoted(realpathSync(process.argv[1] ?? ""))} hook`;
}

function pathOfHooks(host: (typeof HOSTS)[number]): string {
  const home = resolve(hostHome(host));
  return home === join(homedir(), host.folder) ? `~/${host.folder}/${host.file}` : plain(join(home, host.file));
}

export const hookSettingsCommand = new Command("hook-settings")
  .description("Print the settings that install the hook, for you to add. No file is changed.")
  .addArgument(new Argument("[host]", "print this host's block alone, as JSON").choices(HOSTS.map(({ name }) => name)))
  .action((only: string | undefined) => {
    const command = recorderCommand();
    for (const host of HOSTS) {
      const { name, title, note = "", block } = host;
      const json = JSON.stringify(block(command), null, 2);
      if (!only) print(`${title}: add this to ${pathOfHooks(host)}. ${note}`.trim(), json, "");
      else if (only === name) print(json);
      const commands = only ? [] : pluginCommands(host);
      if (commands.length)
        print(
          `Or install the same hooks as a plugin:`,
          commands.map((line) => `  ${plain(line)}`),
          "",
        );
    }
  });
