// A thread's edits and shell commands. New clients log each as an item; older ones log only the tool call.

import { textIn, writtenLines } from "../../../ingest/read/fields";
import type { WorkLog } from "../../../ingest/read/work-log";
import { mayUseGit } from "../../../lib/text/git-commands";
import { patchedLines } from "../../../lib/text/line-sample";
import { isReviewTool } from "../../../lib/text/reviews";
import { type LooseObject, listOf, objectOf, parsedOrUndefined, plainPath, textOf } from "../../../lib/util";
import { objectIn } from "./briefs";

const WORKING_TOOLS = new Set<unknown>(["shell", "shell_command", "exec_command", "exec", "apply_patch"]);
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.{1,400}?)(?:\\n|$)/gm;
/** The `exec` tool runs a script, which calls the other tools. */
const SCRIPTED_COMMAND = /\b(?:cmd|command)"?: ?("(?:[^"\\]|\\.){1,4000}")/g;
const FAILED = /(?:exited with code|Exit code:|"exit_code":) ?[1-9]/;

/** `["bash", "-lc", SCRIPT]`, a program with its arguments, or a string. */
function commandIn(value: unknown): string {
  const words = listOf(value).map((word) => textOf(word) ?? "");
  return textOf(value) ?? textOf(/^-l?c$|^-Command$/.test(words.at(-2) ?? "") ? words.at(-1) : words.join(" ")) ?? "";
}

/** An item gives its folder as a `file:` address. */
const isOtherFolder = (folder: unknown, cwd: string | undefined) =>
  typeof folder === "string" &&
  cwd !== undefined &&
  !plainPath(folder).endsWith(plainPath(cwd).replaceAll(" ", folder.startsWith("file:") ? "%20" : " "));

export function followCall(work: WorkLog, payload: LooseObject, at: number | undefined, cwd?: string): void {
  if (isReviewTool(textOf(payload.name) ?? "")) work.readReview(at);
  if (!WORKING_TOOLS.has(payload.name)) {
    if (/request$/i.test(textOf(payload.name) ?? ""))
      work.callTool(payload.call_id, payload.name, objectIn(payload.arguments));
    return;
  }
  const raw = textOf(payload.input ?? payload.arguments) ?? "";
  if (!mayUseGit(raw) && !raw.includes("*** Begin Patch")) return;
  const input = objectIn(payload.arguments);
  const text = textOf(payload.input ?? input.input) ?? commandIn(input.cmd ?? input.command);
  // Splitting at each file's header leaves its path, then its changes.
  const [, ...files] = text.includes("*** Begin Patch") ? text.split(PATCHED_FILE) : [];
  for (let index = 0; index < files.length; index += 2)
    work.edit(files[index], at, patchedLines(files[index + 1] ?? ""));
  if (payload.name === "apply_patch") return;
  const scripted = [...text.matchAll(SCRIPTED_COMMAND)].map(([, quoted = ""]) => parsedOrUndefined(quoted));
  work.run(
    payload.call_id,
    payload.name === "exec" ? scripted.join("\n") : text,
    at,
    isOtherFolder(input.workdir, cwd),
  );
}

export function followOutput(work: WorkLog, payload: LooseObject, at: number | undefined): void {
  if (!work.awaits(payload.call_id)) return;
  const output = textIn(payload.output);
  work.answer(payload.call_id, { output, hasFailed: FAILED.test(output) }, at);
}

export function followItem(work: WorkLog, item: LooseObject, at: number | undefined, cwd?: string): void {
  if (item.type === "FileChange") {
    for (const [path, change] of Object.entries(objectOf(item.changes))) {
      const { unified_diff: diff, type, content } = objectOf(change);
      work.edit(path, at, type === "add" ? writtenLines({ content }) : patchedLines(textOf(diff) ?? ""));
    }
  }
  if (item.type === "McpToolCall" && !work.awaits(item.id)) work.callTool(item.id, item.tool, objectOf(item.arguments));
  if (item.type === "McpToolCall" && work.awaits(item.id))
    work.answer(item.id, { output: textIn(objectOf(item.result).content), hasFailed: item.status === "failed" }, at);
  if (item.type !== "CommandExecution") return;
  const command = commandIn(item.command);
  if (!mayUseGit(command)) return;
  // The item is the better record of what the call around it was about to do.
  work.forgetCalls();
  work.run(item.id, command, at, isOtherFolder(item.cwd, cwd));
  work.answer(item.id, { output: textOf(item.aggregated_output) ?? "", hasFailed: item.exit_code !== 0 }, at);
}
