import { existsSync } from "node:fs";
import { join } from "node:path";
import { keepUsualFields, readAgentEvent, startAndStopHooks, usualAgentFields } from "../../../ingest/hooks/usual";
import { settingUnder } from "../../../ingest/read/tables/host-files";
import { type Explanation, type Host, isForked, type Overrides } from "../../../lib/model";
import { isParents } from "../../../lib/reports/audit/route";
import { isObject, objectOf } from "../../../lib/util";
import { coin, EFFORT_KEY } from "./coin";
import { review } from "./review";
import { rolloutReader } from "./rollout";

const ROLLOUT = /\.jsonl(?:\.zst)?$/i;

const UNSEEN = "Look for a role file or a profile that Seatwise did not read, and for a hook that rewrites the call.";
const FORKED: Explanation = {
  cause: "The call forked its parent's conversation, and the fork kept its parent's setting.",
  remedy: 'Where the setting matters, spawn with `fork_turns: "none"`, or without `fork_context` on an older client.',
};

const overrides: Overrides = {
  explain(launch, part, { agent }) {
    const named = agent?.setting[part];
    if (agent && named && named === launch[part]) {
      return {
        cause: `The role file \`${agent.source}\` beats the call, key by key.`,
        remedy: "Change it there, or take that key out of it so that the call decides.",
      };
    }
    return isForked(launch) && isParents(launch, part) ? FORKED : undefined;
  },
  whereToLook: { model: UNSEEN, effort: UNSEEN },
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
    // Older clients skip a hook that is marked `async`, so Codex waits for this one.
    install: {
      file: "hooks.json",
      note: "Codex runs a new hook only after you trust it.",
      block: (command) => ({ hooks: startAndStopHooks(command) }),
    },
  },
  coin,
  agentFiles: {
    format: "toml",
    ...settingUnder(EFFORT_KEY),
    instructionsKey: "developer_instructions",
    beatsCall: true,
    reachesPlugins: true,
    isNested: true,
    builtIn: ["default", "explorer", "worker"],
    config: {
      file: "config.toml",
      declared: {
        key: "config_file",
        // Beside the roles, that table holds limits and defaults.
        agentsIn: ({ agents }) =>
          Object.fromEntries(Object.entries(objectOf(agents)).filter(([, role]) => isObject(role))),
      },
    },
    unreachable: new Map([["review", "Codex's built-in review reads no role file."]]),
    bypassedBy: (launch) =>
      launch.type === "default" && isForked(launch)
        ? 'Pass `agent_type: "default"` in the calls that fork: a fork with no role keeps its parent\'s setting.'
        : undefined,
  },
  settings: {
    file: "config.toml",
    isInherited: true,
    effortKey: EFFORT_KEY,
    keys: [
      ...["model", EFFORT_KEY],
      ...["agents.default_subagent_model", "agents.default_subagent_reasoning_effort", "agents.max_depth"],
    ],
  },
  call: { effortOption: "reasoning_effort" },
  // A ledger has an agent's task path where a rollout has its id.
  claims: (agentId, model) => agentId.startsWith("/") || model?.startsWith("gpt-") === true,
  overrides,
};
