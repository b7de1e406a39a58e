import { basename, extname } from "node:path";
import type { Host, TableRowFact } from "../../../lib/model/facts";
import type { DocumentReader } from "../../../lib/model/reader";
import { splitEffort } from "../../../lib/model/settings/normalise";
import { frontmatterOf } from "../../../lib/text/frontmatter";
import { countOf, type LooseObject, nameOf, objectOf } from "../../../lib/util/loose";
import { LineError, readText } from "../files";
import { faultOf, pathInProject, putVersion, readToml, reportUnknownEfforts } from "./documents";

function readFrontmatter(path: string): LooseObject | undefined {
  const frontmatter = frontmatterOf(readText(path).replace(/\r\n?/g, "\n"));
  if (frontmatter === "unclosed") throw new LineError(1, "Its frontmatter has no closing --- line.");
  return frontmatter && Object.fromEntries([...frontmatter.fields].map(([key, { value }]) => [key, value]));
}

async function rowsIn(path: string, host: Host): Promise<TableRowFact[]> {
  const fields = /\.toml$/i.test(path) ? await readToml(path) : readFrontmatter(path);
  if (!fields) return [];
  if (host === "grok" && basename(path) === "config.toml") {
    return Object.entries(objectOf(objectOf(fields.subagents).models)).map(([seat, model]) => ({
      seat,
      model: nameOf(model),
    }));
  }
  const model = nameOf(fields.model);
  const effort = nameOf(host === "codex" ? fields.model_reasoning_effort : fields.effort);
  return [
    {
      seat: nameOf(fields.name) ?? basename(path, extname(path)),
      ...(host === "cursor" && model ? splitEffort(model) : { model, effort }),
      maxTurns: countOf(fields.maxTurns),
      hasTools: Boolean(fields.tools),
    },
  ];
}

/** A host's agent files are one table, so they are read as one source. */
export const agentFilesReader = (host: Host, personal: boolean): DocumentReader => ({
  name: `${personal ? "personal-" : ""}${host}-agents`,
  version: 1,
  async read(reading) {
    const { found, output } = reading;
    const rows: TableRowFact[] = [];
    for (const path of found.companions ?? []) {
      const file = pathInProject(found, path);
      try {
        for (const row of await rowsIn(path, host)) rows.push({ ...row, file });
      } catch (error) {
        output.problem(error instanceof LineError ? error.line : null, `${file} sets nothing. ${faultOf(error)}`);
      }
    }
    reportUnknownEfforts(output, rows);
    putVersion(reading, { kind: "table", form: host, rows, personal: personal || undefined });
  },
});
