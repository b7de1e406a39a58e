import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathInProject, putVersion, readToml, reportUnknownEfforts } from "../../../ingest/read/tables/documents";
import { parseToml, setTomlValue } from "../../../lib/export/toml-edit";
import {
  type DocumentReader,
  familyOf,
  isAlias,
  type Project,
  type RowChange,
  type TableFile,
  type TableRowFact,
  TIERS,
  type TieredRows,
  USUAL_TIER,
  versionOfAlias,
  wordFor,
} from "../../../lib/model";
import { tableVersions } from "../../../lib/reports/routing/versions";
import { formatModel } from "../../../lib/text/format";
import { quoted } from "../../../lib/text/frontmatter";
import { normaliseOrigin } from "../../../lib/text/mentions";
import { isObject, isPresent, labelOf, listOf, nameOf, objectOf, UserError } from "../../../lib/util";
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

type Models = Map<string, string>;

/** Always with its tier: a bare role would reach the other tiers too. */
function toEntry({ row: { seat, tier, project }, to }: RowChange): [key: string, value: string] {
  // WUWEI drops a value of one word, and a model that takes no effort ignores the one given.
  return [`${seat.toLowerCase()} ${tier}`, `${wordFor(to.model ?? "", project)} ${to.effort ?? "low"}`];
}

const EFFORTS = ["low", "medium", "high", "xhigh", "max", "ultra"];

export const cannotApply: TieredRows["cannotApply"] = ({ row, to }, otherHosts) => {
  const { host, project } = row;
  if (to.effort && !EFFORTS.includes(to.effort)) return `WUWEI's rows do not take the effort ${to.effort}.`;
  if (isAlias(wordFor(to.model ?? "", project))) return undefined;
  const model = formatModel(to.model);
  if (host.call?.takesFamilyWord) {
    const word = familyOf(to.model)?.name ?? null;
    const now = versionOfAlias(word, project);
    const launches = now ? `, and ${word} now launches ${formatModel(now)}` : "";
    return `A call on ${host.title} takes only a family word${launches}. The evidence is from ${model}.`;
  }
  const [other] = otherHosts;
  return other && `The row holds on ${other.title} too, which cannot launch ${model}.`;
};

export function alsoChange({ row: { host, tier, seat } }: RowChange): string[] {
  if (host.name !== "codex") return [];
  return [
    tier === USUAL_TIER
      ? "Run `wuwei init --codex` afterwards, which writes the row into the role file."
      : `Take the model and the effort out of the role file of ${seat}: it has the standard tier's, and beats the call.`,
  ];
}

export function editConfig(text: string, change: RowChange): string | undefined {
  const [key, value] = toEntry(change);
  return setTomlValue(text, ["models", key], value);
}

/** Every row of the file, even one that WUWEI ignores. With no file, those last seen. */
function currentModels(project: Project, file: TableFile | undefined): Models {
  if (!file) {
    const rows = tableVersions(project, "wuwei").at(-1)?.rows ?? [];
    return new Map(
      rows.map(({ seat, tier, model, effort }) => [tier ? `${seat} ${tier}` : seat, `${model} ${effort}`]),
    );
  }
  const config = parseToml(file.text);
  if (!config) throw new UserError(`${file.path} is not valid TOML, so its rows cannot be kept: mend it first.`, 1);
  return new Map(
    Object.entries(objectOf(config.models)).filter((row): row is [string, string] => typeof row[1] === "string"),
  );
}

const modelsToml = (models: Models): string =>
  `models = {${[...models].map(([key, value]) => `${quoted(key)} = ${quoted(value)}`).join(", ")}}\n`;

/** Undefined where a row holds what the command would split it at. */
function modelsCommand(models: Models): string | undefined {
  if ([...models].flat().some((text) => /[,=\p{Cc}]|^-/u.test(text))) return undefined;
  const rows = [...models].map(([key, value]) => `${key}=${value}`).join(", ");
  return `wuwei config models ${/^[\w =,.:/@-]*$/.test(rows) ? `"${rows}"` : `'${rows.replaceAll("'", "'\\''")}'`}\n`;
}

const ROWS_UNSEEN =
  "WUWEI's config.toml could not be read. This replaces the whole key, so check that your rows are in it.";
const REWRITES = "This command rewrites config.toml without its comments and unknown keys. The patch keeps them.";
const NO_COMMAND = "A row of your models key cannot be passed to wuwei config models. Export a patch, which keeps it.";

/** The whole `models` key, with the rows that the user already has. */
export const printModels: TieredRows["print"] = (form, changes, file) => {
  const models = new Map([...currentModels(changes[0].row.project, file), ...changes.map(toEntry)]);
  const text = (form === "toml" ? modelsToml : modelsCommand)(models);
  if (!text) return { warnings: [NO_COMMAND] };
  return { text, warnings: [...(file ? [] : [ROWS_UNSEEN]), ...(form === "command" ? [REWRITES] : [])] };
};
