// Whose file it is, from its first `session_meta`.

import type { Sighting } from "../../../lib/model";
import { normaliseOrigin } from "../../../lib/text/mentions";
import { isObject, type LooseObject, labelOf, nameOf, objectOf, timeOf } from "../../../lib/util";

const UUID_V7 = /^([0-9a-f]{8})-([0-9a-f]{4})-7/i;
const THREAD_IN_NAME = /rollout-[\dT-]+-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl/i;

export const threadNamedBy = (path: string): string | undefined => THREAD_IN_NAME.exec(path)?.[1];

export function mintedAt(id: unknown): number | undefined {
  const [, high, low] = UUID_V7.exec(nameOf(id) ?? "") ?? [];
  return high ? Number.parseInt(high + low, 16) : undefined;
}

/** A fork's file opens with its parent's turns under new timestamps, but their ids are older than the thread's. */
export function isInherited(started: LooseObject, thread: Sighting): boolean {
  const second = timeOf(started.started_at);
  const at = mintedAt(started.turn_id) ?? (second && second + 999);
  return at !== undefined && at < (mintedAt(thread.agent) ?? thread.at ?? 0);
}

function seatOf(source: LooseObject): string {
  const spawn = objectOf(source.subagent).thread_spawn;
  if (isObject(spawn)) return nameOf(spawn.agent_role ?? spawn.agent_type) ?? "default";
  return source.subagent === "review" ? "review" : "overhead";
}

export function threadIn(meta: LooseObject, agent: string, at: number | undefined): Sighting {
  const git = objectOf(meta.git);
  const thread: Sighting = {
    kind: "sighting",
    via: "transcript",
    host: "codex",
    agent,
    at,
    cwd: nameOf(meta.cwd),
    origin: normaliseOrigin(nameOf(git.repository_url) ?? ""),
    branch: nameOf(git.branch),
  };
  if (!isObject(meta.source)) return { ...thread, session: agent, isSession: true };
  const spawn = objectOf(objectOf(meta.source.subagent).thread_spawn);
  const [parent, task] = [nameOf(meta.parent_thread_id ?? spawn.parent_thread_id), nameOf(spawn.agent_path)];
  const session = nameOf(meta.session_id) ?? parent;
  return {
    ...thread,
    session,
    parent: parent === session ? undefined : parent,
    type: seatOf(meta.source),
    forked: Boolean(meta.forked_from_id) || undefined,
    task,
    description: labelOf(task?.split("/").at(-1)),
  };
}
