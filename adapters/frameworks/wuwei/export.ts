import type { TableFile } from "../../../lib/export/target";
import { quoted } from "../../../lib/export/text-edit";
import { parseToml, setTomlValue } from "../../../lib/export/toml-edit";
import { tableVersions } from "../../../lib/reports/routing/versions";
import type { Proposal } from "../../../lib/reports/rule/proposal";
import { UserError } from "../../../lib/util/errors";
import { objectOf } from "../../../lib/util/loose";
import { wordFor } from "./table";

type Models = Map<string, string>;

/** Always with its tier: a bare role would reach the other tiers too. */
function entryOf({ seat, tier, to }: Proposal): [key: string, value: string] {
  // WUWEI drops a value of one word, and a model that takes no effort ignores the one given.
  return [`${seat.toLowerCase()} ${tier}`, `${wordFor(to.model ?? "")} ${to.effort ?? "low"}`];
}

export const editWuweiConfig = (text: string, proposal: Proposal): string | undefined => {
  const [key, value] = entryOf(proposal);
  return setTomlValue(text, ["models", key], value);
};

/** Every row of the file, even one that WUWEI ignores. With no file, those last seen. */
function currentModels({ project }: Proposal, file: TableFile | undefined): Models {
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

/** The whole `models` key after these changes, which are of one project. */
export const modelsAfter = (changes: [Proposal, ...Proposal[]], file: TableFile | undefined): Models =>
  new Map([...currentModels(changes[0], file), ...changes.map(entryOf)]);

export const modelsToml = (models: Models): string =>
  `models = {${[...models].map(([key, value]) => `${quoted(key)} = ${quoted(value)}`).join(", ")}}\n`;

/** Undefined where a row holds what the command would split it at. */
export function modelsCommand(models: Models): string | undefined {
  if ([...models].flat().some((text) => /[,=\p{Cc}]|^-/u.test(text))) return undefined;
  const rows = [...models].map(([key, value]) => `${key}=${value}`).join(", ");
  return `wuwei config models ${/^[\w =,.:/@-]*$/.test(rows) ? `"${rows}"` : `'${rows.replaceAll("'", "'\\''")}'`}\n`;
}
