import { existsSync } from "node:fs";
import type { Host, SettingsFact } from "../../../lib/model/facts";
import type { DocumentReader } from "../../../lib/model/reader";
import { type LooseObject, nameOf, objectOf } from "../../../lib/util/loose";
import { readJson } from "../files";
import { putVersion, readToml } from "./documents";

// Settings also hold keys and tokens, so only what is named here is ever kept. `*` is any one key.
const CLAUDE_KEYS = [
  "model",
  "effortLevel",
  "maxEffortLevel",
  "fallbackModel",
  "availableModels",
  "autoCompactWindow",
  "modelSettings.*.effortLevel",
  "env.CLAUDE_CODE_EFFORT_LEVEL",
  "env.CLAUDE_CODE_SUBAGENT_MODEL",
  "env.CLAUDE_CODE_SUBAGENT_MODEL_FORCE",
];
const CODEX_KEYS = [
  "model",
  "model_reasoning_effort",
  "agents.default_subagent_model",
  "agents.default_subagent_reasoning_effort",
  "agents.max_depth",
];

function* valuesAt(
  value: unknown,
  [key, ...rest]: string[],
  path: string[],
): Generator<[string, SettingsFact["values"][string]]> {
  if (key === undefined) {
    const isPlain = typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value));
    const kept = isPlain ? value : nameOf(Array.isArray(value) ? value.filter(nameOf).join(",") : value);
    if (kept !== undefined) yield [path.join("."), kept];
    return;
  }
  const parent = objectOf(value);
  for (const name of key === "*" ? Object.keys(parent).filter(nameOf) : [key])
    yield* valuesAt(parent[name], rest, [...path, name]);
}

const settingsReader = (
  host: Host,
  keys: string[],
  load: (path: string) => LooseObject | Promise<LooseObject>,
): DocumentReader => ({
  name: `${host}-settings`,
  version: 1,
  async read(reading) {
    const settings = existsSync(reading.found.path) ? await load(reading.found.path) : {};
    const values = Object.fromEntries(keys.flatMap((key) => [...valuesAt(settings, key.split("."), [])]));
    putVersion(reading, { kind: "settings", host, values });
  },
});

export const claudeSettingsReader = settingsReader("claude", CLAUDE_KEYS, (path) => objectOf(readJson(path)));
export const codexSettingsReader = settingsReader("codex", CODEX_KEYS, readToml);
