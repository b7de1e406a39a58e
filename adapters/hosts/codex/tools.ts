// A thread's edits and shell commands. New clients log each as an item; older ones log only the tool call.

import type { Steps } from "../../../ingest/read/steps";
import type { Line } from "../../../lib/model/reader";
import { mayUseGit } from "../../../lib/text/git-commands";
import { type LooseObject, listOf, objectOf, parsedOrUndefined, textOf } from "../../../lib/util/loose";
import { textIn } from "../claude/line";
import { objectIn } from "./briefs";
import type { Payload } from "./line";

const WORKING_TOOLS = new Set<unknown>(["shell", "shell_command", "exec_command", "exec", "apply_patch"]);
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.{1,400}?)(?:\\n|$)/gm;
/** The `exec` tool runs a script, which calls the other tools. */
const SCRIPTED_COMMAND = /\b(?:cmd|command)"?: ?("(?:[^"\\]|\\.){1,4000}")/g;
const FAILED = /(?:exited with code|Exit code:|"exit_code":) ?[1-9]/;

export const payloadOf = (line: Line): LooseObject => objectOf(objectOf(line.whole()).payload);

/** `["bash", "-lc", SCRIPT]`, a program with its arguments, or a string. */
function commandIn(value: unknown): string {
  const words = listOf(value).map((word) => textOf(word) ?? "");
  return textOf(value) ?? textOf(/^-l?c$|^-Command$/.test(words.at(-2) ?? "") ? words.at(-1) : words.join(" ")) ?? "";
}

export function followCall(steps: Steps, payload: Payload, line: Line, at: number | undefined): void {
  if (!WORKING_TOOLS.has(payload.name)) return;
  const whole = line.text();
  if (!mayUseGit(whole) && !whole.includes("*** Begin Patch")) return;
  const call = payloadOf(line);
  const input = objectIn(call.arguments);
  const text = textOf(call.input ?? input.input) ?? commandIn(input.cmd ?? input.command);
  if (text.includes("*** Begin Patch")) for (const [, path] of text.matchAll(PATCHED_FILE)) steps.edit(path, at);
  if (payload.name === "apply_patch") return;
  const scripted = [...text.matchAll(SCRIPTED_COMMAND)].map(([, quoted = ""]) => parsedOrUndefined(quoted));
  steps.run(payload.call_id, payload.name === "exec" ? scripted.join("\n") : text, at);
}

export function followOutput(steps: Steps, payload: Payload, line: Line, at: number | undefined): void {
  if (!steps.awaits(payload.call_id)) return;
  const output = textIn(payloadOf(line).output);
  steps.answer(payload.call_id, output, FAILED.test(output), at);
}

export function followItem(steps: Steps, { item }: Payload, line: Line, at: number | undefined): void {
  if (item?.type === "FileChange") {
    for (const path of Object.keys(objectOf(objectOf(payloadOf(line).item).changes))) steps.edit(path, at);
  }
  if (item?.type !== "CommandExecution") return;
  const command = commandIn(item.command);
  if (!mayUseGit(command)) return;
  // The item is the better record of what the call around it was about to do.
  steps.forgetCalls();
  steps.run(item.id, command, at);
  const { aggregated_output: output, exit_code: code } = objectOf(payloadOf(line).item);
  steps.answer(item.id, textOf(output) ?? "", code !== 0, at);
}
