// What must be installed for a trial's launches to be assigned.
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../db/package-root";
import { type Host, isProjectFolder, type Team, type Trial } from "../../lib/model";
import { folderIdOf } from "../../lib/share/holdings";
import { isPresent, objectOf } from "../../lib/util";
import { hostHome } from "../find/workspace";
import { readOptionalJson } from "../read/files";

export const pluginFolder = ({ name }: Pick<Host, "name">): string => join(PACKAGE_ROOT, "dist", `${name}-plugin`);

/** Windows allows no double quote in a path, and its shells do not all know the single one. */
export const quoted = (path: string): string =>
  process.platform === "win32" ? `"${path.replaceAll("\\", "/")}"` : `'${path.replaceAll("'", "'\\''")}'`;

export const pluginCommands = (host: Pick<Host, "name" | "coin">): string[] =>
  host.coin?.calls?.plugin.installCommands(quoted(pluginFolder(host))) ?? [];

function isHookInstalled({ roots }: Team, { reach }: Pick<Trial, "reach">, host: Host): boolean {
  const own = roots.filter((root) => isProjectFolder(root) && reach.places.includes(folderIdOf(root.path)));
  const folders = [hostHome(host), ...own.map(({ path }) => join(path, host.folder))];
  const names = [host.settings?.file, host.settings?.localFile].filter(isPresent);
  return folders.some((folder) =>
    names.some((name) => host.coin?.calls?.isInstalledBy(objectOf(readOptionalJson(join(folder, name))))),
  );
}

export interface Step {
  sentence: string;
  commands: string[];
}

/** What the user must do before the coin sees a launch. Undefined where the hook is in place. */
export function stepToAssign(team: Team, trial: Pick<Trial, "host" | "reach">): Step | undefined {
  const host = team.config.hosts.find(({ name }) => name === trial.host);
  if (!host) return undefined;
  if (trial.reach.type === null)
    return { sentence: "Only sessions that you start this way take part:", commands: [`seatwise run ${host.name}`] };
  if (isHookInstalled(team, trial, host)) return undefined;
  const sentence = `The hook is not installed, so no launch is assigned unless \`seatwise run ${host.name}\` started its session. Install it once, and restart ${host.title}:`;
  return { sentence, commands: pluginCommands(host) };
}
