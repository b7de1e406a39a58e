import { basename, extname } from "node:path";
import type { AgentFiles, DocumentReader, Host, TableRowFact } from "../../../lib/model";
import { parseFrontmatter } from "../../../lib/text/frontmatter";
import type { LooseObject } from "../../../lib/util";
import { countOf, nameOf } from "../../../lib/util";
import { LineError, readText } from "../files";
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
