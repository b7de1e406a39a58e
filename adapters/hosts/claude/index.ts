import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readOptionalJson } from "../../../ingest/read/files";
import { settingUnder } from "../../../ingest/read/tables/host-files";
import type { Found, Host } from "../../../lib/model";
import { countOf, objectOf } from "../../../lib/util";
import { coin } from "./coin";
import { compactionReader } from "./compactions";
import { hooks } from "./hooks";
import { metaReader, workflowReader } from "./meta";
import { checkSettings, overrides, settings } from "./settings";
import { transcriptReader } from "./transcript";

const DEFAULT_CLEANUP_DAYS = 30;
const TRANSCRIPT = /\.jsonl$/i;
const META = ".meta.json";

function recognise(path: string, files: Set<string>): Found | undefined {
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

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  folder: ".claude",
  homeVariable: "CLAUDE_CONFIG_DIR",
  records: {
    help: "Claude Code transcripts: a config folder, or any folder of them",
    readers: [transcriptReader, metaReader, workflowReader, compactionReader],
    find(root, listFiles) {
      const projects = join(root, "projects");
      // The rest of a config folder is plugins, caches and a history of prompts.
      const isConfig = existsSync(projects) || existsSync(join(root, "history.jsonl"));
      const files = new Set(listFiles(isConfig ? projects : root));
      return [...files].flatMap((path) => recognise(path, files) ?? []);
    },
    keptForDays(root) {
      const settings = join(basename(root) === "projects" ? dirname(root) : root, "settings.json");
      return countOf(objectOf(readOptionalJson(settings)).cleanupPeriodDays) || DEFAULT_CLEANUP_DAYS;
    },
  },
  // Agents, commands and skills are part of the product.
  dialect: { ownFiles: /(?:^|[\\/])\.claude[\\/](?!worktrees|(?:agents|commands|skills)[\\/])/ },
  hooks,
  coin,
  agentFiles: {
    format: "markdown",
    ...settingUnder("effort"),
    needsName: true,
    isNested: true,
    builtIn: ["Explore", "Plan", "general-purpose", "claude-code-guide", "statusline-setup"],
    unreachable: new Map([
      ["fork", "A fork always runs on its parent's model and effort. Launch a named agent for this work."],
      ["workflow-subagent", "These agents have no type, so only each workflow's script can give them a setting."],
    ]),
    startFlags: (type) => ["--agent", type],
    bypassedBy: (launch, { effort }) =>
      launch.isSession && effort && effort !== launch.effort
        ? `Add \`--effort ${effort}\` wherever you start it with \`--agent\`: such a session ignores its file's effort.`
        : undefined,
  },
  settings,
  call: { takesFamilyWord: true },
  overrides,
  checkSettings,
};
