import type { TableRowFact } from "./facts";
import type { Framework } from "./framework";
import type { Host } from "./host";
import type { OwnWords, Vocabulary } from "./vocabulary";

export interface Rule {
  mergedItems: number;
  windowDays: number;
  /** Merges younger than this do not count yet. */
  minAgeDays: number;
}

/** Dollars per million tokens. */
export interface OwnPrice {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite5m?: number;
  cacheWrite1h?: number;
}

/** What the config file says. It is plain data, so it can be passed to another thread. */
export interface UserConfig {
  /** The config file, where there is one. */
  file?: string;
  zone?: string;
  /** Lower-case seat names. */
  builders: string[];
  gates: string[];
  words: OwnWords;
  table: TableRowFact[];
  /** A lower-case deployment name or ARN to the model id that it stands for. */
  aliases: Record<string, string>;
  prices: Record<string, OwnPrice>;
  rule: Rule;
}

export const NO_USER_CONFIG: UserConfig = {
  builders: [],
  gates: [],
  words: { verdictWords: {} },
  table: [],
  aliases: {},
  prices: {},
  rule: { mergedItems: 10, windowDays: 90, minAgeDays: 0 },
};

/** The hosts and frameworks that Seatwise knows. The core names none: it is handed them. */
export interface Adapters {
  hosts: readonly [Host, ...Host[]];
  frameworks: readonly Framework[];
}

export interface Config extends UserConfig, Adapters {
  vocabulary: Vocabulary;
}

export function withAdapters(adapters: Adapters, user = NO_USER_CONFIG): Config {
  const dialects = [...adapters.hosts, ...adapters.frameworks].flatMap(({ dialect }) => dialect ?? []);
  return { ...user, ...adapters, vocabulary: { ...user.words, dialects } };
}

export const withoutAdapters = ({ hosts, frameworks, vocabulary, ...user }: Config): UserConfig => user;

/** The folders that hosts and frameworks keep in a project. */
export const adapterFolders = ({ hosts, frameworks }: Adapters): string[] =>
  [...hosts, ...frameworks].flatMap(({ folder }) => folder ?? []);
