import { claudeSource } from "../../adapters/hosts/claude/source";
import { codexSource } from "../../adapters/hosts/codex/source";
import { cursorSource } from "../../adapters/hosts/cursor/source";
import { grokSource } from "../../adapters/hosts/grok/source";
import type { Reader, SourceType } from "../../lib/model/reader";
import { hookSource } from "../hooks/source";
import { workspaceSource } from "./workspace";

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
