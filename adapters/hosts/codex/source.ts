import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { SourceType } from "../../../lib/model/reader";
import { rolloutReader } from "./rollout";

const ROLLOUT = /\.jsonl(?:\.zst)?$/i;

export const codexSource: SourceType = {
  kind: "codex",
  readers: [rolloutReader],
  homes: () => [process.env.CODEX_HOME || join(homedir(), ".codex")],
  find(root, listFiles) {
    const folders = ["sessions", "archived_sessions"].map((name) => join(root, name)).filter(existsSync);
    // The rest of a home is worktrees, plugins, caches and a history of prompts.
    const isHome = folders.length > 0 || existsSync(join(root, "config.toml"));
    return (isHome ? folders : [root])
      .flatMap(listFiles)
      .filter((path) => ROLLOUT.test(path))
      .map((path) => ({ reader: rolloutReader.name, path }));
  },
};
