import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathInProject, putVersion, readToml, reportUnknownEfforts } from "../../../ingest/read/tables/documents";
import type { DocumentReader, TableRowFact } from "../../../lib/model";
import { TIERS } from "../../../lib/model";
import { normaliseOrigin } from "../../../lib/text/mentions";
import { isObject, isPresent, labelOf, listOf, nameOf, objectOf } from "../../../lib/util";
import { ROLES } from "./table";

/** WUWEI's state branch holds at its root what a workspace holds under `.wuwei/`. */
export function findRecordsFolder(root: string): string {
  const isStateBranch = ["ledger", "ledger.jsonl"].some((name) => existsSync(join(root, name)));
  return isStateBranch && !existsSync(join(root, ".wuwei")) ? "." : ".wuwei";
}

/** The row, or why WUWEI ignores it without a word. */
function rowOf(key: string, value: unknown): TableRowFact | string {
  const [seat = "", tier, ...rest] = key.split(" ");
  if (!ROLES.includes(seat) || (tier !== undefined && !TIERS.includes(tier)) || rest.length) {
    return "its key must be a role, or a role and a tier, in lower case";
  }
  const words = nameOf(value)?.trim().split(/\s+/) ?? [];
  if (words.length < 2) return "its value needs a model and an effort";
  return { seat, tier, model: words.slice(0, -1).join(" "), effort: words.at(-1) };
}

export const configReader: DocumentReader = {
  name: "wuwei-config",
  version: 1,
  async read(reading) {
    const { found, output } = reading;
    const { repos, models } = existsSync(found.path) ? await readToml(found.path) : objectOf(undefined);
    const origins = listOf(repos).map((repo) => normaliseOrigin(nameOf(repo) ?? ""));
    if (repos) output.fact("place", { kind: "place", origins: origins.filter(isPresent) }, Date.now());
    if (models !== undefined && !isObject(models)) output.problem(null, "The key models is not a table of rows.");
    const rows: TableRowFact[] = [];
    for (const [key, value] of Object.entries(objectOf(models))) {
      const row = rowOf(key, value);
      if (typeof row === "string") output.problem(null, `WUWEI ignores the models row "${labelOf(key)}": ${row}.`);
      else rows.push(row);
    }
    reportUnknownEfforts(output, rows);
    putVersion(reading, { kind: "table", form: "wuwei", rows, file: pathInProject(found, found.path) });
  },
};
