import { existsSync } from "node:fs";
import { join } from "node:path";
import { keepUsualFields, readAgentEvent, startAndStopHooks, usualAgentFields } from "../../../ingest/hooks/usual";
import { settingUnder } from "../../../ingest/read/tables/host-files";
import { type Explanation, follows, type Host } from "../../../lib/model";
import { review } from "./review";
import { rolloutReader } from "./rollout";

const ROLLOUT = /\.jsonl(?:\.zst)?$/i;
const EFFORT_KEY = "model_reasoning_effort";

const ROLE_FILE: Explanation = {
  cause: "On Codex a role file beats the call, key by key.",
  remedy: "Change the role file in `.codex/agents/`, or take that key out of it so that the call decides.",
};

export const codex: Host = {
  name: "codex",
  title: "Codex",
  folder: ".codex",
  homeVariable: "CODEX_HOME",
  records: {
    help: "a Codex home, or any folder of rollouts",
    readers: [rolloutReader],
    find(root, listFiles) {
      const folders = ["sessions", "archived_sessions"].map((name) => join(root, name)).filter(existsSync);
      // The rest of a home is worktrees, plugins, caches and a history of prompts.
      const isHome = folders.length > 0 || existsSync(join(root, "config.toml"));
      return (isHome ? folders : [root])
        .flatMap(listFiles)
        .filter((path) => ROLLOUT.test(path))
        .map((path) => ({ reader: rolloutReader.name, path }));
    },
  },
  dialect: { review },
  hooks: {
    recognises: (payload) => Boolean(payload.turn_id),
    texts: (payload) => ({ report: payload.last_assistant_message }),
    read: (event) => readAgentEvent(event, { host: "codex", ...usualAgentFields(event.payload) }),
    keep: keepUsualFields,
    install: {
      file: "hooks.json",
      note: "Codex runs a new hook only after you trust it.",
      block: (command) => ({ hooks: startAndStopHooks(command) }),
    },
  },
  agentFiles: {
    format: "toml",
    ...settingUnder(EFFORT_KEY),
    instructionsKey: "developer_instructions",
    beatsCall: true,
    reachesPlugins: true,
  },
  settings: {
    file: "config.toml",
    effortKey: EFFORT_KEY,
    keys: [
      ...["model", EFFORT_KEY],
      ...["agents.default_subagent_model", "agents.default_subagent_reasoning_effort", "agents.max_depth"],
    ],
  },
  call: { effortOption: "reasoning_effort" },
  // A ledger has an agent's task path where a rollout has its id.
  claims: (agentId, model) => agentId.startsWith("/") || model?.startsWith("gpt-") === true,
  overrides: {
    likeliest: (launch, part, { setting }) =>
      setting[part] === null || follows(launch, setting) ? ROLE_FILE : undefined,
  },
};
