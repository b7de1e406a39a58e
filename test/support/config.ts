import { ADAPTERS } from "../../adapters";
import { NO_USER_CONFIG, withAdapters } from "../../lib/model";

export const DEFAULT_CONFIG = withAdapters(ADAPTERS);

/** The defaults, under what a config file would say. */
export const configWith = (user) => withAdapters(ADAPTERS, { ...NO_USER_CONFIG, ...user });
