import type { Host } from "../model/facts";
import { isModelOf } from "../model/settings/rank";
import type { Proposal } from "../reports/rule/proposal";
import { frontmatterOf } from "../text/frontmatter";
import { addLineAfter, quoted, splice } from "./text-edit";
import { setTomlValue } from "./toml-edit";

/** Null removes the line. */
type Fields = [key: string, value: string | null][];

/** A model as it ran, never an alias, which would launch whatever version is newest and has no evidence. */
function modelFor({ direction, to, counted, row }: Proposal): string {
  const ran = direction === "down" && row.host !== "cursor" ? counted.at(-1)?.first.rawModel : null;
  return ran ?? to.model ?? "";
}

/** The lines that give an agent the new setting. `kept`: the model that its file names already. */
function fieldsFor(proposal: Proposal, kept: string | null): Fields {
  const { to, row, baseline } = proposal;
  const model = modelFor(proposal);
  if (row.host === "cursor") return [["model", to.effort ? `${model}[effort=${to.effort}]` : model]];
  const effort: Fields[number] = [row.host === "codex" ? "model_reasoning_effort" : "effort", to.effort];
  const runsAlready = kept === to.model || (isModelOf(to.model, kept) && baseline?.setting.model === to.model);
  return runsAlready ? [effort] : [["model", model], effort];
}

const yamlValue = (text: string) => (/^[a-z][\w./@[\]=-]*$/i.test(text) ? text : quoted(text));

function setField(text: string, key: string, value: string | null): string | undefined {
  const frontmatter = frontmatterOf(text);
  if (!frontmatter || frontmatter === "unclosed") return undefined;
  const { fields, end } = frontmatter;
  const field = fields.get(key);
  if (!field) {
    return value === null
      ? text
      : addLineAfter(text, fields.get("model")?.end ?? end - 1, `${key}: ${yamlValue(value)}`);
  }
  if (value === null) return splice(text, text.lastIndexOf("\n", field.start - 1), text.indexOf("\n", field.end), "");
  return field.value === value ? text : splice(text, field.start, field.end, ` ${yamlValue(value)}`);
}

/** Changes only the model and effort lines. Undefined where the file cannot take the change. */
export function editAgentFile(text: string, proposal: Proposal): string | undefined {
  const { row } = proposal;
  // Grok's config.toml names only models, so it cannot hold an effort.
  if (row.host !== "codex" && /\.toml$/i.test(row.file?.path ?? "")) return undefined;
  const kept = row.origin === "config" ? null : row.setting.model;
  let result: string | undefined = text;
  for (const [key, value] of fieldsFor(proposal, kept)) {
    if (result === undefined) break;
    if (row.host !== "codex") result = setField(result, key, value);
    else if (value !== null) result = setTomlValue(result, [key], value);
  }
  return result;
}

function linesOf(host: Host, fields: Fields): string {
  const line = (key: string, value: string) =>
    host === "codex" ? `${key} = ${quoted(value)}` : `${key}: ${yamlValue(value)}`;
  return fields.map(([key, value]) => (value === null ? "" : `${line(key, value)}\n`)).join("");
}

export const settingLines = (proposal: Proposal): string => linesOf(proposal.row.host, fieldsFor(proposal, null));

/** For a seat that has no file. Its name becomes a path, so it must be a plain one. */
export function newAgentFile(proposal: Proposal): { path: string; text: string } | undefined {
  const { seat, host } = proposal.row;
  if (!/^\w[\w-]{0,63}$/.test(seat)) return undefined;
  const task = "Do the task in your brief, and report what you did.";
  const head = linesOf(host, [["name", seat], ["description", `The ${seat} seat.`], ...fieldsFor(proposal, null)]);
  if (host === "codex")
    return { path: `.codex/agents/${seat}.toml`, text: `${head}developer_instructions = ${quoted(task)}\n` };
  return { path: `.${host}/agents/${seat}.md`, text: `---\n${head}---\n\n${task}\n` };
}

/** A session has no agent file: its setting is the host's. */
export function sessionSettings(proposal: Proposal): { path: string; text: string } | undefined {
  const { row, to } = proposal;
  if (row.host === "codex") return { path: ".codex/config.toml", text: settingLines(proposal) };
  const settings = { model: modelFor(proposal), effortLevel: to.effort ?? undefined };
  return row.host === "claude"
    ? { path: ".claude/settings.json", text: `${JSON.stringify(settings, null, 2)}\n` }
    : undefined;
}
