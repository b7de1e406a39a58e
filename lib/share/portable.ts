// Facts and decisions as they may leave this machine.

import type { Decision, Fact, Project } from "../model";
import { normaliseOrigin } from "../text/mentions";

const ANYONES_HOME = /(?:(?<![\w.-])\/(?:home|Users)|\b[A-Z]:[\\/]{1,2}Users)[\\/]{1,2}[^\s\\/]+/gi;
const FREE_TEXT = new Set(["description", "reason", "title", "subject", "label"]);
const LEAVES_WORKSPACE = /^[\\/]|^[a-z]:|(?:^|[\\/])\.\.[\\/]/i;

/** A path would lead discovery, or an export, to a folder that someone else chose. So import drops them too. */
export function withoutPaths<Value>(value: Value): Value {
  const isPath = (key: string, field: unknown) =>
    key === "cwd" || key === "worktrees" || (key === "file" && LEAVES_WORKSPACE.test(String(field)));
  return JSON.parse(JSON.stringify(value, (key, field) => (isPath(key, field) ? undefined : field))) as Value;
}

/** People and agents write paths into descriptions, titles and reasons. */
function withoutHomes<Value>(value: Value, home: string): Value {
  const hide = (text: string) => (home.length > 1 ? text.replaceAll(home, "~") : text).replace(ANYONES_HOME, "~");
  const replacer = (key: string, field: unknown) =>
    FREE_TEXT.has(key) && typeof field === "string" ? hide(field) : field;
  return JSON.parse(JSON.stringify(value, replacer)) as Value;
}

export function portableFact(fact: Fact, project: Project | undefined, home: string): Fact {
  const portable = { ...withoutHomes(withoutPaths(fact), home), project: project?.id };
  if (portable.kind === "place") portable.origins = project?.origins.slice();
  // As a host records it, an origin can be a folder or hold a password.
  if (portable.kind === "sighting" && portable.origin) portable.origin = normaliseOrigin(portable.origin);
  return portable;
}

/** Under its project's present id, since the older ones are folders of this machine. */
export const portableDecision = (decision: Decision, project: Project | undefined, home: string): Decision => ({
  ...withoutHomes(decision, home),
  project: project?.id ?? decision.project,
});
