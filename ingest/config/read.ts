import { parse, TomlError } from "smol-toml";
import { NO_USER_CONFIG, normaliseModel, type TableRowFact, type UserConfig, type VerdictWord } from "../../lib/model";
import { messageOf, UserError } from "../../lib/util";
import { readText } from "../read/files";
import { type ConfigFile, configFile } from "./schema";

function parsed(file: string): unknown {
  try {
    return parse(readText(file));
  } catch (error) {
    const place = error instanceof TomlError ? `${file}:${error.line}` : file;
    throw new UserError(`${place}: ${messageOf(error).split("\n")[0]}`);
  }
}

function validated(file: string): ConfigFile {
  const { data, error } = configFile.safeParse(parsed(file));
  const issue = error?.issues[0];
  if (!issue) return data ?? {};
  const isUnknown = issue.code === "unrecognized_keys";
  const key = [...issue.path, ...(isUnknown ? issue.keys.slice(0, 1) : [])].join(".");
  throw new UserError(`${file}: the key "${key}" ${isUnknown ? "is not one that Seatwise knows" : issue.message}.`);
}

/** `"builder light" = "sonnet medium"` */
function parseRow([key, value]: [string, string]): TableRowFact {
  const [seat = "", tier] = key.trim().split(/\s+/);
  const [model, effort] = value.split(/\s+/);
  return { seat, tier: tier?.toLowerCase(), model, effort };
}

export function readConfig(file: string): UserConfig {
  const {
    timezone,
    builders = [],
    gates = [],
    item_pattern,
    verdicts = {},
    table = {},
    prices = {},
    rule = {},
    ...rest
  } = validated(file);
  const both = builders.find((seat) => gates.includes(seat));
  if (both) throw new UserError(`${file}: the keys "builders" and "gates" both name "${both}".`);
  const aliases = Object.fromEntries(
    Object.entries(rest.aliases ?? {}).map(([name, model]) => [name.toLowerCase(), model]),
  );
  const phrases = Object.entries(verdicts).flatMap(([word, list = []]) =>
    list.map((phrase) => [phrase, word.toUpperCase() as VerdictWord]),
  );
  const priced = Object.entries(prices).map(([model, { input, output, ...cache }]) => [
    normaliseModel(model, aliases) ?? model,
    {
      input,
      output,
      cacheRead: cache.cache_read,
      cacheWrite5m: cache.cache_write_5m,
      cacheWrite1h: cache.cache_write_1h,
    },
  ]);
  return {
    file,
    zone: timezone,
    builders,
    gates,
    words: { itemPattern: item_pattern, verdictWords: Object.fromEntries(phrases) },
    table: Object.entries(table).map(parseRow),
    aliases,
    prices: Object.fromEntries(priced),
    rule: {
      mergedItems: rule.merged_items ?? NO_USER_CONFIG.rule.mergedItems,
      windowDays: rule.window_days ?? NO_USER_CONFIG.rule.windowDays,
      minAgeDays: rule.min_age_days ?? NO_USER_CONFIG.rule.minAgeDays,
    },
  };
}
