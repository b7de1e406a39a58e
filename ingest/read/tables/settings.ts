import { existsSync } from "node:fs";
import type { DocumentReader, Host, SettingsFact } from "../../../lib/model";
import { nameOf, objectOf } from "../../../lib/util";
import { readJson } from "../files";
import { putVersion, readToml } from "./documents";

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

const parse = (path: string) => (path.endsWith(".toml") ? readToml(path) : readJson(path));

export const settingsReader = ({ name, settings }: Host): DocumentReader => ({
  name: `${name}-settings`,
  version: 1,
  async read(reading) {
    const file = existsSync(reading.found.path) ? await parse(reading.found.path) : {};
    const values = Object.fromEntries(settings?.keys.flatMap((key) => [...valuesAt(file, key.split("."), [])]) ?? []);
    putVersion(reading, { kind: "settings", host: name, values });
  },
});
