import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readOptionalJson } from "../../../ingest/read/files";
import type { Found, SourceType } from "../../../lib/model/reader";
import { countOf, objectOf } from "../../../lib/util/loose";
import { compactionReader } from "./compactions";
import { metaReader, workflowReader } from "./meta";
import { transcriptReader } from "./transcript";

const DEFAULT_CLEANUP_DAYS = 30;
const TRANSCRIPT = /\.jsonl$/i;
const META = ".meta.json";

function foundAt(path: string, files: Set<string>): Found | undefined {
  if (TRANSCRIPT.test(path)) {
    const meta = path.slice(0, -".jsonl".length) + META;
    return { reader: transcriptReader.name, path, sidecar: files.has(meta) ? meta : undefined };
  }
  if (path.endsWith(META)) {
    return files.has(`${path.slice(0, -META.length)}.jsonl`) ? undefined : { reader: metaReader.name, path };
  }
  if (path.endsWith("calls.jsonl.record")) return { reader: compactionReader.name, path };
  return /[\\/]workflows[\\/][^\\/]+\.json$/.test(path) ? { reader: workflowReader.name, path } : undefined;
}

export const claudeSource: SourceType = {
  kind: "claude",
  readers: [transcriptReader, metaReader, workflowReader, compactionReader],
  homes: () => [process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude")],
  find(root, listFiles) {
    const projects = join(root, "projects");
    // The rest of a config folder is plugins, caches and a history of prompts.
    const isConfig = existsSync(projects) || existsSync(join(root, "history.jsonl"));
    const files = new Set(listFiles(isConfig ? projects : root));
    return [...files].flatMap((path) => foundAt(path, files) ?? []);
  },
  keptForDays(root) {
    const config = basename(root) === "projects" ? dirname(root) : root;
    return countOf(objectOf(readOptionalJson(join(config, "settings.json"))).cleanupPeriodDays) || DEFAULT_CLEANUP_DAYS;
  },
};
