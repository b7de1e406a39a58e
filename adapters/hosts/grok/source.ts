import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { SourceType } from "../../../lib/model/reader";
import { folderOf, META, notesReader, OUTPUT, SUMMARY, UPDATES } from "./folder";
import { updatesReader } from "./updates";

export const grokSource: SourceType = {
  kind: "grok",
  readers: [updatesReader, notesReader],
  homes: () => [process.env.GROK_HOME || join(homedir(), ".grok")],
  find(root, listFiles) {
    const sessions = join(root, "sessions");
    const isHome = existsSync(sessions) || existsSync(join(root, "config.toml"));
    const files = new Set(listFiles(isHome ? sessions : root));
    const named = (name: string) => [...files].filter((path) => basename(path) === name);
    const beside = (path: string, name: string) => [join(dirname(path), name)].filter((other) => files.has(other));
    const metas = named(META).filter((path) => folderOf(dirname(path)) === "subagents");
    const notes = new Map(metas.map((path) => [folderOf(path), [path, ...beside(path, OUTPUT)]]));
    const updates = named(UPDATES);
    const withFolder = new Set(updates.map(folderOf));
    return [
      ...updates.map((path) => ({
        reader: updatesReader.name,
        path,
        companions: [...beside(path, SUMMARY), ...(notes.get(folderOf(path)) ?? [])],
      })),
      ...metas
        .filter((path) => !withFolder.has(folderOf(path)))
        .map((path) => ({ reader: notesReader.name, path, companions: beside(path, OUTPUT) })),
    ];
  },
};
