import { pathParts } from "../../../ingest/read/files";

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** The session and the agent that a file's path names. An exported file's may name neither. */
export function namedByPath(path: string): { session?: string; agent?: string } {
  const parts = pathParts(path);
  const stem = (parts.at(-1) ?? "").replace(/\.jsonl$/i, "");
  const folder = parts.findLastIndex((part) => part === "subagents" || part === "workflows");
  const holders = folder < 0 ? [stem] : [stem, ...parts.slice(0, folder).reverse().slice(0, 2)];
  return { session: holders.find((name) => UUID.test(name)), agent: /^agent-([\w-]+)$/.exec(stem)?.[1] };
}
