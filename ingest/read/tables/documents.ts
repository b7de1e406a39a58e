import { statSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import {
  EFFORTS,
  type Found,
  isKnownEffort,
  normaliseEffort,
  type Output,
  type Reading,
  type SettingsFact,
  type TableFact,
  type TableRowFact,
} from "../../../lib/model";
import {
  codeOf,
  countOf,
  isSystemError,
  type LooseObject,
  labelOf,
  messageOf,
  objectOf,
  shortHashOf,
} from "../../../lib/util";
import { LineError, readText } from "../files";

export async function readToml(path: string): Promise<LooseObject> {
  const [{ parse }, text] = [await import("smol-toml"), readText(path)];
  try {
    return parse(text);
  } catch (error) {
    // The rest of the parser's message quotes the file.
    const cause = messageOf(error).split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new LineError(countOf(objectOf(error).line) ?? 1, `It is not valid TOML: ${cause}.`);
  }
}

/** As a patch names it. */
export const pathInProject = (found: Found, path: string): string =>
  relative(found.projectFolder ?? "", path).replaceAll(sep, "/");

/** The folder below the workspace's top whose host folder holds this source. Undefined at the top. */
export const folderOfSource = (found: Found): string | undefined =>
  pathInProject(found, dirname(dirname(found.path))) || undefined;

export const faultOf = (error: unknown): string =>
  isSystemError(error) ? `It could not be read (${codeOf(error)}).` : messageOf(error);

/** With a misspelt effort, no setting of its family would be lower than the row, and nothing would say why. */
export function reportUnknownEfforts(output: Output, rows: TableRowFact[]): void {
  for (const row of rows) {
    const effort = normaliseEffort(row.effort);
    if (effort === null || effort === "inherit" || isKnownEffort(effort)) continue;
    output.problem(
      null,
      `The effort "${labelOf(row.effort)}" of ${labelOf(row.seat)} is none of ${EFFORTS.join(", ")}.`,
    );
  }
}

/** Each saving has a key of its own, so that going back to an earlier content is a new version. */
export function putVersion({ found, output, modifiedAt }: Reading, fact: TableFact | SettingsFact): void {
  const changes = [found.path, ...(found.companions ?? [])].map(
    (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0,
  );
  const changedAt = Math.floor(changes.reduce((last, time) => Math.max(last, time))) || Date.now();
  output.fact(`${changedAt} ${shortHashOf(JSON.stringify(fact))}`, { ...fact, at: modifiedAt || changedAt, changedAt });
}
