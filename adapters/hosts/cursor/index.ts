import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { keepOnly, readAgentEvent } from "../../../ingest/hooks/usual";
import { pathParts } from "../../../ingest/read/files";
import { type HookEvent, type Host, splitEffort } from "../../../lib/model";
import { labelOf, listOf, nameOf } from "../../../lib/util";
import { completedCursorSightings } from "./join";
import { TRANSCRIPTS, transcriptReader } from "./transcript";

/** A home also holds the editor's extensions, and a project its terminals and tools: many files, and no records. */
function findFolders(root: string): string[] {
  const projects = join(root, "projects");
  if (!existsSync(projects)) return existsSync(join(root, "extensions")) ? [] : [root];
  try {
    return readdirSync(projects).map((project) => join(projects, project, TRANSCRIPTS));
  } catch {
    // Listing it meets the same fault, and reports it.
    return [projects];
  }
}

/** Only a stop may name the transcript. `join.ts` finds the agent of the rest by their brief. */
function readAgent({ payload, brief }: HookEvent) {
  const [model, transcript] = [nameOf(payload.subagent_model), nameOf(payload.agent_transcript_path)];
  return {
    host: "cursor",
    session: nameOf(payload.parent_conversation_id ?? payload.conversation_id),
    agent: transcript && pathParts(transcript).at(-1)?.split(".")[0],
    callId: nameOf(payload.subagent_id),
    type: nameOf(payload.subagent_type),
    cwd: nameOf(listOf(payload.workspace_roots)[0]),
    branch: nameOf(payload.git_branch),
    description: labelOf(payload.description),
    ran: model ? splitEffort(model) : undefined,
    brief,
  };
}

const HOOK_FIELDS = [
  ...["conversation_id", "parent_conversation_id", "subagent_id", "subagent_type", "subagent_model"],
  ...["git_branch", "agent_transcript_path", "description"],
];

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  folder: ".cursor",
  records: {
    help: "a Cursor home, or any folder of its transcripts",
    readers: [transcriptReader],
    find: (root, listFiles) =>
      findFolders(root)
        .flatMap(listFiles)
        .filter((path) => /\.jsonl$/i.test(path))
        .map((path) => ({ reader: transcriptReader.name, path })),
    complete: completedCursorSightings,
    dashedFolderIn: (path) => /projects[\\/]([^\\/]+)[\\/]agent-transcripts/.exec(path)?.[1],
  },
  hooks: {
    recognises: (payload) => Boolean(payload.conversation_id),
    texts: (payload) => ({ brief: payload.task, report: payload.summary }),
    read: (event) => readAgentEvent(event, readAgent(event)),
    keep: (payload) => ({
      ...keepOnly(payload, HOOK_FIELDS),
      workspace_roots: listOf(payload.workspace_roots).slice(0, 1).filter(nameOf),
    }),
    // Cursor asks this hook's permission, and blocks the agent on any output but an answer. Another hook can still deny.
    answer: (payload) => (payload.hook_event_name === "subagentStart" ? { permission: "allow" } : {}),
    install: {
      file: "hooks.json",
      note: "This follows Cursor's hook reference, and was never tried in a running Cursor.",
      block: (command) => ({ version: 1, hooks: { subagentStart: [{ command }], subagentStop: [{ command }] } }),
    },
  },
  call: { takesFileKeys: true },
  agentFiles: {
    format: "markdown",
    readSetting: ({ model, effort }) => (nameOf(model) ? splitEffort(String(model)) : { effort: nameOf(effort) }),
    writeSetting: ({ model, effort }) => [["model", effort ? `${model}[effort=${effort}]` : model]],
  },
};
