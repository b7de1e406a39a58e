import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { keepOnly, keepUsualFields, readAgentEvent, startAndStopHooks } from "../../../ingest/hooks/usual";
import { settingUnder } from "../../../ingest/read/tables/host-files";
import type { Found, Host } from "../../../lib/model";
import { type LooseObject, labelOf, nameOf, objectOf } from "../../../lib/util";
import { folderOf, META, notesReader, OUTPUT, SUMMARY, UPDATES } from "./folder";
import { updatesReader } from "./updates";

function findSessions(root: string, listFiles: (folder: string) => string[]): Found[] {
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
}

const readAgent = (payload: LooseObject) => ({
  host: "grok",
  // A stop names the child as its session.
  session: payload.session_id === payload.subagentId ? undefined : nameOf(payload.session_id),
  agent: nameOf(payload.subagentId),
  type: nameOf(payload.subagentType),
  cwd: nameOf(payload.cwd),
  description: labelOf(payload.description),
});

export const grok: Host = {
  name: "grok",
  title: "Grok Build",
  folder: ".grok",
  homeVariable: "GROK_HOME",
  records: {
    help: "a Grok Build home, or any folder of its sessions",
    readers: [updatesReader, notesReader],
    find: findSessions,
  },
  hooks: {
    recognises: (payload) => Boolean(payload.subagentId),
    // It also runs Claude Code's hooks.
    logsTwice: true,
    texts: (payload) => ({ report: payload.last_assistant_message ?? payload.lastAssistantMessage }),
    read: (event) => readAgentEvent(event, readAgent(event.payload)),
    keep: (payload) => ({
      ...keepUsualFields(payload),
      ...keepOnly(payload, ["subagentId", "subagentType", "stopHookActive", "description"]),
    }),
    install: { file: "hooks/seatwise.json", block: (command) => ({ hooks: startAndStopHooks(command) }) },
  },
  agentFiles: {
    format: "markdown",
    ...settingUnder("effort"),
    borrowsFrom: "claude",
    config: {
      file: "config.toml",
      readModels: ({ subagents }) =>
        Object.entries(objectOf(objectOf(subagents).models)).map(([seat, model]) => ({ seat, model: nameOf(model) })),
    },
  },
};
