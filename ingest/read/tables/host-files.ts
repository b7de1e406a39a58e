// Reads a host's agent files and its settings, as each host describes them.

import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import type { AgentFiles, DocumentReader, Host, SettingsFact, TableRowFact } from "../../../lib/model";
import { parseFrontmatter } from "../../../lib/text/frontmatter";
import { countOf, type LooseObject, nameOf, objectOf } from "../../../lib/util";
import { LineError, readJson, readText } from "../files";
import { faultOf, pathInProject, putVersion, readToml, reportUnknownEfforts } from "./documents";

function readFrontmatter(path: string): LooseObject | undefined {
  const frontmatter = parseFrontmatter(readText(path).replace(/\r\n?/g, "\n"));
  if (frontmatter === "unclosed") throw new LineError(1, "Its frontmatter has no closing --- line.");
  return frontmatter && Object.fromEntries([...frontmatter.fields].map(([key, { value }]) => [key, value]));
}

/** For a host whose agent files have the model under `model`, and the effort under a key of its own. */
export const settingUnder = (effortKey: string): Pick<AgentFiles, "readSetting" | "writeSetting"> => ({
  readSetting: (keys) => ({ model: nameOf(keys.model), effort: nameOf(keys[effortKey]) }),
  writeSetting: ({ model, effort }, rawModel) => [
    ["model", rawModel ?? model],
    [effortKey, effort],
  ],
});

async function readRows(path: string, { agentFiles }: Host): Promise<TableRowFact[]> {
  const fields = /\.toml$/i.test(path) ? await readToml(path) : readFrontmatter(path);
  if (!fields || !agentFiles) return [];
  if (basename(path) === agentFiles.config?.file) return agentFiles.config.readRows(fields);
  return [
    {
      seat: nameOf(fields.name) ?? basename(path, extname(path)),
      ...agentFiles.readSetting(fields),
      maxTurns: countOf(fields.maxTurns),
      hasTools: Boolean(fields.tools),
    },
  ];
}

/** A host's agent files are one table, so they are read as one source. */
export const agentFilesReader = (host: Host, personal: boolean): DocumentReader => ({
  name: `${personal ? "personal-" : ""}${host.name}-agents`,
  version: 1,
  async read(reading) {
    const { found, output } = reading;
    const rows: TableRowFact[] = [];
    for (const path of found.companions ?? []) {
      const file = pathInProject(found, path);
      try {
        for (const row of await readRows(path, host)) rows.push({ ...row, file });
      } catch (error) {
        output.problem(error instanceof LineError ? error.line : null, `${file} sets nothing. ${faultOf(error)}`);
      }
    }
    reportUnknownEfforts(output, rows);
    putVersion(reading, { kind: "table", form: host.name, rows, personal: personal || undefined });
  },
});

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
