// The small files that say what a session's folder is: its own summary and, for a subagent, its parent's notes.
import { basename, dirname } from "node:path";
import { readBrief, readReport } from "../../../ingest/read/fields";
import { readJson, readOptionalJson } from "../../../ingest/read/files";
import type { DocumentReader, Reading, Sighting } from "../../../lib/model";
import { type LooseObject, labelOf, nameOf, objectOf, textOf, timeOf } from "../../../lib/util";

export const [UPDATES, SUMMARY, META, OUTPUT] = ["updates.jsonl", "summary.json", "meta.json", "output.json"];

export const folderOf = (path: string): string => basename(dirname(path));

export function companion({ found, output }: Reading, name: string): LooseObject {
  const path = found.companions?.find((other) => basename(other) === name);
  const value = readOptionalJson(path);
  if (path && value === undefined) output.problem(null, `Its ${name} could not be read as JSON.`);
  return objectOf(value);
}

function subagentIn(meta: LooseObject, { vocabulary }: Reading): Partial<Sighting> {
  const prompt = textOf(meta.prompt);
  return {
    session: nameOf(meta.parent_session_id),
    parent: nameOf(meta.parent_session_id),
    type: nameOf(meta.subagent_type),
    description: labelOf(meta.description),
    resumes: nameOf(meta.resumed_from),
    brief: prompt ? readBrief(prompt, vocabulary) : undefined,
  };
}

/** `ran` is only the latest setting. */
export function agentOf(reading: Reading): Sighting & { agent: string } {
  const [summary, meta] = [companion(reading, SUMMARY), companion(reading, META)];
  const [info, kind] = [objectOf(summary.info), nameOf(summary.session_kind) ?? ""];
  const agent = nameOf(info.id) ?? folderOf(reading.found.path);
  const ran = { model: nameOf(summary.current_model_id), effort: nameOf(summary.reasoning_effort) };
  const common = { kind: "sighting", via: "transcript", host: "grok", agent, cwd: nameOf(info.cwd), ran } as const;
  if (!kind.startsWith("subagent") && !meta.child_session_id) return { ...common, session: agent, isSession: true };
  const subagent = subagentIn(meta, reading);
  return {
    ...common,
    ...subagent,
    type: nameOf(summary.agent_name) ?? subagent.type,
    resumes: subagent.resumes ?? (kind === "subagent_resume" ? nameOf(summary.parent_session_id) : undefined),
  };
}

/** A subagent whose own folder is gone. Otherwise these notes are read with its updates. */
export const notesReader: DocumentReader = {
  name: "grok-notes",
  version: 2,
  read(reading) {
    const meta = objectOf(readJson(reading.found.path));
    const agent = nameOf(meta.child_session_id);
    if (!agent) return;
    const [at, end] = [timeOf(meta.started_at), timeOf(meta.completed_at)];
    reading.output.fact(agent, {
      kind: "sighting",
      via: "call",
      host: "grok",
      ...subagentIn(meta, reading),
      agent,
      at,
      end,
      cwd: nameOf(meta.child_cwd),
      ran: { model: nameOf(meta.effective_model_id) },
      runs: [{ at, end, report: readReport(companion(reading, OUTPUT).output, reading.vocabulary) }],
    });
  },
};
