// A repository's remotes, and which commit its default branch is at.

import { normaliseOrigin } from "../../lib/text/mentions";
import { unique } from "../../lib/util";
import type { Repository } from "./locate";
import { gitRecords } from "./run";

const USUAL_REMOTES = ["origin", "upstream"];
const USUAL_BRANCHES = ["main", "master", "trunk", "develop"];

export interface Refs {
  /** As `owner/name`, the main one first. */
  origins: string[];
  hasBranches: boolean;
  defaultBranch?: { name: string; tip: string };
}

async function readGitConfig(repository: Repository): Promise<Map<string, string>> {
  const entries = await gitRecords(repository, ["config", "--list", "--null"], { separator: "\0" });
  return new Map(entries.map((entry) => entry.split("\n", 2) as [string, string]));
}

/** Whether `later` only adds to the first-parent chain of `earlier`. */
async function extendsChain(repository: Repository, later: string, earlier: string): Promise<boolean> {
  const added = await gitRecords(repository, ["rev-list", "--first-parent", "--parents", later, `^${earlier}`, "--"]);
  return added.at(-1)?.split(" ")[1] === earlier;
}

export async function readRefs(repository: Repository): Promise<Refs> {
  const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)";
  const [config, listed] = await Promise.all([
    readGitConfig(repository),
    gitRecords(repository, ["for-each-ref", format, "refs/heads", "refs/remotes"]),
  ]);
  const refs = new Map(
    listed.map((line) => line.split("\0")).map(([mark, name = "", sha, target]) => [name, { mark, sha, target }]),
  );
  const configured = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const usual = USUAL_REMOTES.filter((name) => configured.includes(name));
  // Other remotes are colleagues' forks and deployment targets.
  const remotes = usual.length ? usual : [configured[0] ?? "origin"];
  const origins = unique(remotes.flatMap((remote) => normaliseOrigin(config.get(`remote.${remote}.url`) ?? "") ?? []));

  const prefixes = [...remotes.map((remote) => `refs/remotes/${remote}/`), "refs/heads/"];
  const tipsOf = (name: string) => unique(prefixes.flatMap((prefix) => refs.get(prefix + name)?.sha ?? []));
  const locals = [...refs.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const current = locals.find((ref) => refs.get(ref)?.mark === "*")?.slice("refs/heads/".length);
  const name = [
    ...prefixes.map((prefix) => refs.get(`${prefix}HEAD`)?.target?.slice(prefix.length)),
    config.get("init.defaultbranch"),
    config.get("core.bare") === "true" ? current : undefined,
    ...USUAL_BRANCHES,
    // Among several, the branch that is checked out is as likely to be unmerged work.
    locals.length === 1 ? current : undefined,
  ].find((candidate) => candidate && tipsOf(candidate).length);

  let [tip, ...others] = name ? tipsOf(name) : [];
  if (!name || !tip) return { origins, hasBranches: refs.size > 0 };
  for (const other of others) if (await extendsChain(repository, other, tip)) tip = other;
  return { origins, hasBranches: true, defaultBranch: { name, tip } };
}
