import { pathParts } from "../../../ingest/read/files";
import { dashed } from "../../../lib/util";

export const TRANSCRIPTS = "agent-transcripts";

/** `<project>/agent-transcripts/<session>/<session>.jsonl`, and beside it `subagents/<agent>.jsonl`. */
export function namedByPath(path: string): { project?: string; session: string; agent: string } {
  const parts = pathParts(path);
  const agent = (parts.at(-1) ?? "").replace(/\.jsonl$/i, "");
  const session = (parts.at(-2) === "subagents" && parts.at(-3)) || agent;
  return { project: parts[parts.lastIndexOf(TRANSCRIPTS) - 1], session, agent };
}

/** The project's name cannot be turned back into a path. But a path that a tool used can be checked against it. */
export function projectFolderOf(path: string, project: string): string | undefined {
  const name = dashed(project);
  if (!/^(?:[a-z]:)?[\\/]/i.test(path) || !dashed(path).startsWith(name)) return undefined;
  const ends = [...path.matchAll(/[\\/]|$/g)].map(({ index }) => index);
  return ends.map((end) => path.slice(0, end)).find((folder) => dashed(folder) === name);
}
