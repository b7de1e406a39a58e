import { claudeSource } from "./claude/source";
import { codexSource } from "./codex/source";
import { cursorSource } from "./cursor/source";
import { grokSource } from "./grok/source";
import { hookSource } from "./hooks/source";
import type { Reader, SourceType } from "./reader";
import { workspaceSource } from "./workspace/source";

/** What agents leave behind. A new host is one more here. */
export const LOG_SOURCES: SourceType[] = [claudeSource, codexSource, grokSource, cursorSource, hookSource];

const READERS = new Map(
  [...LOG_SOURCES, workspaceSource].flatMap(({ readers }) => readers.map((reader) => [reader.name, reader])),
);

export function readerNamed(name: string): Reader {
  const reader = READERS.get(name);
  if (!reader) throw new Error(`There is no reader named ${name}.`);
  return reader;
}
