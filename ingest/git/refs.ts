// A repository's remotes, and which commit its default branch is at.

import { normaliseOrigin } from "../../lib/text/mentions";
import { folderName, unique } from "../../lib/util";
import type { Repository } from "./locate";
import { wasLeftOutOfFetch } from "./reflogs";
import { gitRecords } from "./run";

const USUAL_REMOTES = ["origin", "upstream"];
const MAIN_NAMES = ["main", "master", "trunk"];
const USUAL_BRANCHES = [...MAIN_NAMES, "develop"];

export interface Tips {
  name: string;
  tip: string;
  /** That of the local copy, where each has commits that the other lacks. */
  diverged?: string;
}

export interface Refs {
  /** As `owner/name`, the main one first. */
  origins: string[];
  /** An `upstream` of another name: a template that it was made from, or the original of a renamed fork. */
  foreign: string[];
  hasBranches: boolean;
  tracksRemote: boolean;
  defaultBranch?: Tips;
}

async function readGitConfig(repository: Repository): Promise<Map<string, string>> {
  const entries = await gitRecords(repository, ["config", "--list", "--null"], { separator: "\0" });
  return new Map(entries.map((entry) => entry.split("\n", 2) as [string, string]));
}

/** Whether `tip` has any commit that `other` lacks. */
const addsTo = async (repository: Repository, tip: string, other: string): Promise<boolean> =>
  (await gitRecords(repository, ["rev-list", "--max-count=1", tip, `^${other}`, "--"])).length > 0;

/** A fetch leaves a branch that was renamed on the forge in place, where it never moves again. */
async function followRename(repository: Repository, name: string, remoteTip: (name: string) => string | undefined) {
  const old = remoteTip(name);
  if (!old || !MAIN_NAMES.includes(name) || !wasLeftOutOfFetch(repository, name)) return name;
  for (const other of MAIN_NAMES) {
    const tip = remoteTip(other);
    if (tip && tip !== old && !(await addsTo(repository, old, tip))) return other;
  }
  return name;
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
  const named = unique(remotes.flatMap((remote) => normaliseOrigin(config.get(`remote.${remote}.url`) ?? "") ?? []));
  const origins = named.filter((origin) => folderName(origin) === folderName(named[0] ?? ""));
  const foreign = named.filter((origin) => !origins.includes(origin));

  const prefixes = [...remotes.map((remote) => `refs/remotes/${remote}/`), "refs/heads/"];
  const tipsOf = (name: string) => unique(prefixes.flatMap((prefix) => refs.get(prefix + name)?.sha ?? []));
  const locals = [...refs.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const current = locals.find((ref) => refs.get(ref)?.mark === "*")?.slice("refs/heads/".length);
  const stated = [
    ...prefixes.map((prefix) => refs.get(`${prefix}HEAD`)?.target?.slice(prefix.length)),
    config.get("init.defaultbranch"),
    config.get("core.bare") === "true" ? current : undefined,
    ...USUAL_BRANCHES,
    // Among several, the branch that is checked out is as likely to be unmerged work.
    locals.length === 1 ? current : undefined,
  ].find((candidate) => candidate && tipsOf(candidate).length);
  const name = stated && (await followRename(repository, stated, (one) => refs.get(prefixes[0] + one)?.sha));

  let [tip, ...others] = name ? tipsOf(name) : [];
  const found = { origins, foreign, hasBranches: refs.size > 0, tracksRemote: refs.size > locals.length };
  if (!name || !tip) return found;
  let diverged: string | undefined;
  for (const other of others) {
    if (!(await addsTo(repository, other, tip))) continue;
    if (!(await addsTo(repository, tip, other))) tip = other;
    else if (other === refs.get(`refs/heads/${name}`)?.sha) diverged = other;
  }
  return { ...found, defaultBranch: { name, tip, diverged } };
}
