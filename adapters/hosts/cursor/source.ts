import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { SourceType } from "../../../lib/model/reader";
import { TRANSCRIPTS } from "./paths";
import { transcriptReader } from "./transcript";

/** A home also holds the editor's extensions, and a project its terminals and tools: many files, and no records. */
function foldersIn(root: string): string[] {
  const projects = join(root, "projects");
  if (!existsSync(projects)) return existsSync(join(root, "extensions")) ? [] : [root];
  try {
    return readdirSync(projects).map((project) => join(projects, project, TRANSCRIPTS));
  } catch {
    // Listing it meets the same fault, and reports it.
    return [projects];
  }
}

export const cursorSource: SourceType = {
  kind: "cursor",
  readers: [transcriptReader],
  homes: () => [join(homedir(), ".cursor")],
  find: (root, listFiles) =>
    foldersIn(root)
      .flatMap(listFiles)
      .filter((path) => /\.jsonl$/i.test(path))
      .map((path) => ({ reader: transcriptReader.name, path })),
};
