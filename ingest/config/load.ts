import { existsSync } from "node:fs";
import { NO_USER_CONFIG, type UserConfig } from "../../lib/model";
import { UserError } from "../../lib/util";
import { defaultConfigPath } from "./folders";

/** Nothing needs the file, so its parser is loaded only where there is one. */
export async function loadUserConfig(given?: string): Promise<UserConfig> {
  const file = given ?? defaultConfigPath();
  if (existsSync(file)) return (await import("./read")).readConfig(file);
  if (given) throw new UserError(`The path "${given}", given for --config, does not exist.`);
  return NO_USER_CONFIG;
}
