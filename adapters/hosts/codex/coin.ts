// No flag chooses a Codex session's id, so its rollout is looked for when the client ends.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readOpening, statsOf } from "../../../ingest/read/files";
import { type HostCoin, optionsIn, type SessionStart } from "../../../lib/model";
import { dayOf, objectOf, parsedOrUndefined, unique } from "../../../lib/util";
import { mintedAt, threadNamedBy } from "./thread";

export const EFFORT_KEY = "model_reasoning_effort";

const NO_NEW_SESSION =
  /^(?:agents|review|log(?:in|out)|mcp|plugin|(?:app|exec)-server|remote-control|completion|update|doctor|sandbox|debug|resume|queue|(?:un)?archive|delete|migrate-[\w-]+|fork|features|help|-[hV]|--help|--version)$/;
const CHOOSES =
  /^-[mp]|^--(?:model|profile|oss)(?:=|$)|^(?:-c=?|--config=)?\s*(?:model|model_reasoning_effort|profile)\s*=/;
const LEAVES_NO_RECORD = /^-C|^--(?:cd|cloud|remote|ephemeral|thread-source)(?:=|$)/;

const MARK = "seatwise-";
/** An interactive session has no mark. It is the first that began in the folder, no later than this after the start. */
const LONGEST_START = 60_000;
/** A rollout's first line holds the model's instructions. */
const LONGEST_FIRST_LINE = 2 ** 20;

/** Rollouts lie in a folder for each local day. */
function rolloutsSince({ home, at }: SessionStart) {
  const days = unique([at, at + LONGEST_START].map((time) => dayOf(time, undefined)));
  const folders = days.map((day) => join(home, "sessions", ...day.split("-"))).filter((path) => statsOf(path));
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .map((path) => ({ path, id: threadNamedBy(path), began: mintedAt(threadNamedBy(path)) ?? 0 }))
    .filter(({ began }) => began >= at)
    .sort((a, b) => a.began - b.began);
}

function findSession(start: SessionStart): string | undefined {
  const rollouts = rolloutsSince(start).map((rollout) => {
    const [firstLine = ""] = readOpening(rollout.path, LONGEST_FIRST_LINE).toString().split("\n");
    return { ...rollout, meta: objectOf(objectOf(parsedOrUndefined(firstLine)).payload) };
  });
  const isInteractive = ({ meta, began }: (typeof rollouts)[number]) =>
    typeof meta.source === "string" &&
    meta.source !== "exec" &&
    meta.cwd === start.cwd &&
    began < start.at + LONGEST_START;
  const isExec = execIndex(start.args) >= 0;
  return rollouts.find((one) => (isExec ? one.meta.thread_source === MARK + start.mark : isInteractive(one)))?.id;
}

const execIndex = (args: string[]) => optionsIn(args).findIndex((arg) => arg === "exec" || arg === "e");

export const coin: HostCoin = {
  sessions: {
    program: "codex",
    isOpenToCoin: (args) =>
      optionsIn(args).every((arg) => ![NO_NEW_SESSION, CHOOSES, LEAVES_NO_RECORD].some((kind) => kind.test(arg))),
    flagsFor: ({ model, effort }) => [
      ...(model ? ["--model", model] : []),
      ...(effort ? ["-c", `${EFFORT_KEY}=${effort}`] : []),
    ],
    withFlags(args, flags, mark) {
      const exec = execIndex(args);
      return exec < 0 ? [...flags, ...args] : args.toSpliced(exec + 1, 0, ...flags, "--thread-source", MARK + mark);
    },
    findSession,
  },
};
