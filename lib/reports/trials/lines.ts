import type { Setting, TableRow } from "../../model";
import { AGENT_FILES, familyOf, wordFor } from "../../model";
import { agentKeyLines } from "../../text/frontmatter";
import { classNameOf } from "../rule/wording";

/** Text to paste, and where it goes. */
export interface Lines {
  where: string;
  text: string;
}

/** A name from a record cannot add a line of its own. */
const textOf = (lines: (string | null)[]) => lines.flatMap((line) => line?.replace(/\s+/g, " ") ?? []).join("\n");

function briefLines(row: TableRow, { model, effort }: Setting): Lines {
  const named = [wordFor(model ?? ""), effort].filter(Boolean).join(" ");
  const options = ["model", row.host.call?.effortOption ?? "effort"];
  const values = [row.host.call?.takesFamilyWord ? (familyOf(model)?.name ?? model) : model, effort];
  const call = options.flatMap((option, index) => (values[index] ? `\`${option}: ${values[index]}\`` : []));
  return {
    where: `At the top of each brief, with ${call.join(" and ")} in the call`,
    text: textOf([`Model: ${named} (${classNameOf(row)})`, "Model reason: trial of a lower setting"]),
  };
}

function fileLines({ host, setting }: TableRow, path: string, { model, effort }: Setting): Lines {
  const keepsModel = familyOf(setting.model) === familyOf(model);
  const named = keepsModel ? setting.model : wordFor(model ?? "");
  const keys = host.agentFiles?.writeSetting({ model: named, effort }) ?? [];
  const lines = agentKeyLines(keys, host.agentFiles?.format);
  return { where: `In \`${path}\`, which changes the row for every launch`, text: textOf(lines) };
}

/** The brief comes first: it leaves the table as it is, so the rule still sees a lower setting. */
export function linesToPaste(row: TableRow, to: Setting): Lines[] {
  const path = row.table === AGENT_FILES ? row.file?.path : undefined;
  const inFile = path ? [fileLines(row, row.origin === "personal" ? `~/${path}` : path, to)] : [];
  const isPinned =
    row.host.agentFiles?.beatsCall && path && row.setting[row.setting.model === to.model ? "effort" : "model"];
  return isPinned ? inFile : [briefLines(row, to), ...inFile];
}
