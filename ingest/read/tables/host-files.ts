// Reads a host's agent files and its settings, as each host describes them.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { AgentFiles, DocumentReader, Host, Reading, SettingsFact, TableRowFact } from "../../../lib/model";
import { parseFrontmatter } from "../../../lib/text/frontmatter";
import { countOf, type LooseObject, labelOf, nameOf, objectOf, textOf } from "../../../lib/util";
import { LineError, readJson, readText } from "../files";
import { faultOf, folderOfSource, pathInProject, putVersion, readToml, reportUnknownEfforts } from "./documents";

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

const realPath = (path: string) => (existsSync(path) ? realpathSync.native(path) : path);

/** The host's config where it bears on agents, and each file that it may name. The reader then parses it properly. */
export function filesOfConfig(home: string, { config }: AgentFiles, personal: boolean): string[] {
  const path = config && join(home, config.file);
  if (!path || !existsSync(path)) return [];
  if (!config.declared) return personal ? [path] : [];
  try {
    const text = readText(path);
    const naming = new RegExp(`${config.declared.key}["']?[ \\t]*=[ \\t]*(?:"([^"\\n]+)"|'([^'\\n]+)')`, "g");
    const named = [...text.matchAll(naming)].map(([, basic, literal]) => basic?.replaceAll("\\\\", "\\") ?? literal);
    return text.includes("agents") ? [path, ...named.map((file) => realPath(resolve(home, file ?? "")))] : [];
  } catch {
    // The reader meets the same fault, and reports it.
    return [path];
  }
}

/** An agent, with the file that defines it. */
type Defined = [path: string, row: TableRowFact];

async function readAgent(path: string, agentFiles: AgentFiles, declaredAs?: string): Promise<Defined[]> {
  const fields = /\.toml$/i.test(path) ? await readToml(path) : readFrontmatter(path);
  if (!fields) return [];
  const [name, setting] = [nameOf(fields.name), agentFiles.readSetting(fields)];
  if (!name && agentFiles.needsName) {
    if (setting.model || setting.effort) throw new LineError(1, "The host ignores an agent file that has no name.");
    return [];
  }
  const seat = name ?? declaredAs ?? basename(path, extname(path));
  return [[path, { seat, ...setting, maxTurns: countOf(fields.maxTurns), hasTools: Boolean(fields.tools) }]];
}

/** Reads a file, and makes a problem of its fault. */
type Attempt = (path: string, read: () => Promise<Defined[]>) => Promise<Defined[]>;

async function readConfig(path: string, agentFiles: AgentFiles, attempt: Attempt): Promise<Defined[]> {
  const { readModels, declared } = agentFiles.config ?? {};
  const config = await readToml(path);
  const agents = (readModels?.(config) ?? []).map((row): Defined => [path, row]);
  for (const [seat, entry] of Object.entries(declared?.agentsIn(config) ?? {})) {
    const named = textOf(objectOf(entry)[declared?.key ?? ""]);
    const file = named && realPath(resolve(dirname(path), named));
    if (file) agents.push(...(await attempt(file, () => readAgent(file, agentFiles, seat))));
    else agents.push([path, { seat }]);
  }
  return agents;
}

async function readAgents({ found, output }: Reading, agentFiles: AgentFiles): Promise<TableRowFact[]> {
  const attempt: Attempt = (path, read) =>
    read().catch((error) => {
      const reason = `${pathInProject(found, path)} sets nothing. ${faultOf(error)}`;
      output.problem(error instanceof LineError ? error.line : null, reason);
      return [];
    });
  const files = found.companions ?? [];
  const config = files.find((path) => path === join(dirname(found.path), agentFiles.config?.file ?? ""));
  const ofConfig = config ? await attempt(config, () => readConfig(config, agentFiles, attempt)) : [];
  const declared = agentFiles.config?.declared ? ofConfig : [];
  const agents: Defined[] = [];
  // The folder's own files are listed before the config.
  for (const path of config ? files.slice(0, files.indexOf(config)) : files) {
    if (declared.some(([file]) => file === path)) continue;
    for (const agent of await attempt(path, () => readAgent(path, agentFiles))) {
      const [, { seat }] = agent;
      const [other] = [...declared, ...agents].find(([, row]) => row.seat === seat) ?? [];
      const both = other && `${pathInProject(found, other)} and ${pathInProject(found, path)}`;
      if (both) output.problem(null, `${both} both define ${labelOf(seat)}, and the host runs only one.`);
      if (!declared.some(([, row]) => row.seat === seat)) agents.push(agent);
    }
  }
  return [...agents, ...ofConfig].map(([path, row]) => ({ ...row, file: pathInProject(found, path) }));
}

/** The agent files of one of a host's folders are one table, so they are read as one source. */
export const agentFilesReader = ({ name, agentFiles }: Host, personal: boolean): DocumentReader => ({
  name: `${personal ? "personal-" : ""}${name}-agents`,
  version: 2,
  async read(reading) {
    const rows = agentFiles ? await readAgents(reading, agentFiles) : [];
    reportUnknownEfforts(reading.output, rows);
    const place = personal ? { personal } : { within: folderOfSource(reading.found) };
    putVersion(reading, { kind: "table", form: name, rows, ...place });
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

export const settingsReader = ({ name, settings }: Host, personal: boolean): DocumentReader => ({
  name: `${personal ? "personal-" : ""}${name}-settings`,
  version: 2,
  async read(reading) {
    const { found } = reading;
    const file = existsSync(found.path) ? await parse(found.path) : {};
    const values = Object.fromEntries(settings?.keys.flatMap((key) => [...valuesAt(file, key.split("."), [])]) ?? []);
    const place = personal
      ? { personal }
      : { within: folderOfSource(found), local: basename(found.path) === settings?.localFile || undefined };
    putVersion(reading, { kind: "settings", host: name, values, ...place });
  },
});
