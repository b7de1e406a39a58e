import { wordFor } from "../../../adapters/frameworks/wuwei/table";
import { familyOf } from "../../model/settings/rank";
import type { Setting } from "../../model/settings/setting";
import type { TableRow } from "../../model/table";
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
  const options = row.host === "codex" ? ["model", "reasoning_effort"] : ["model", "effort"];
  // Claude Code's call takes a family word, and no id.
  const values = [row.host === "claude" ? (familyOf(model)?.name ?? model) : model, effort];
  const call = options.flatMap((option, index) => (values[index] ? `\`${option}: ${values[index]}\`` : []));
  return {
    where: `At the top of each brief, with ${call.join(" and ")} in the call`,
    text: textOf([`Model: ${named} (${classNameOf(row)})`, "Model reason: trial of a lower setting"]),
  };
}

function fileLines({ host, setting }: TableRow, path: string, { model, effort }: Setting): Lines {
  const keepsModel = familyOf(setting.model) === familyOf(model);
  const named = keepsModel ? setting.model : wordFor(model ?? "");
  const lines =
    host === "codex"
      ? [`model = ${JSON.stringify(named)}`, effort && `model_reasoning_effort = "${effort}"`]
      : [`model: ${named}`, effort && `effort: ${effort}`];
  return { where: `In \`${path}\`, which changes the row for every launch`, text: textOf(lines) };
}

/** The brief comes first: it leaves the table as it is, so the rule still sees a lower setting. */
export function linesFor(row: TableRow, to: Setting): Lines[] {
  const path = row.table === "agent-files" ? row.file?.path : undefined;
  const inFile = path ? [fileLines(row, row.origin === "personal" ? `~/${path}` : path, to)] : [];
  // On Codex a role file beats the call.
  const isPinned = row.host === "codex" && path && row.setting[row.setting.model === to.model ? "effort" : "model"];
  return isPinned ? inFile : [briefLines(row, to), ...inFile];
}
