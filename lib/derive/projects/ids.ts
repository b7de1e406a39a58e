// A project is whatever its folders and origins tie together: a repository, its worktrees and its workspace.

import { type Evidence, type Fact, isProjectFolder, type Source } from "../../model";
import {
  addTo,
  compareText,
  folderName,
  getOrCreate,
  onlyValue,
  pathAndAbove,
  plainPath,
  shortHashOf,
} from "../../util";

const HASH_LENGTH = 6;

/** The name of a project that has no origin. It shows nothing of the path but its last part. */
export const folderId = (plain: string): string =>
  `${folderName(plain).toLowerCase()}-${shortHashOf(plain).slice(-HASH_LENGTH)}`;

export const isOrigin = (id: string): boolean => id.includes("/");

export const nameOfId = (id: string): string =>
  isOrigin(id) ? folderName(id) : id.replace(new RegExp(`-[0-9a-z]{${HASH_LENGTH}}$`), "");

export const isPersonal = (fact: Fact): boolean => "personal" in fact && fact.personal === true;

interface Tenant {
  id: string;
  leftAt: number;
  readAt: number;
}

/** Sets of ids that mean one project. */
export class ProjectIds {
  readonly #parents = new Map<string, string>();
  /** The id of each known folder. */
  readonly folders = new Map<string, string>();

  /** Names that a repository has had and no longer has. */
  readonly formerOrigins = new Set<string>();
  /** By a folder's id: the repositories that had it before, earliest first. */
  readonly #tenants = new Map<string, Tenant[]>();

  addTenant(folder: string, tenant: Tenant): void {
    addTo(this.#tenants, this.addFolder(folder), tenant);
    this.#tenants.get(this.addFolder(folder))?.sort((a, b) => a.leftAt - b.leftAt);
  }

  /** The project that had a folder at a record's time. A file that was there at a repository's last read is that one's. */
  tenantOf(folderId: string, { at, changedAt }: { at?: number | null; changedAt?: number }): string {
    const had = ({ leftAt, readAt }: Tenant) => (changedAt ? changedAt <= readAt : (at ?? leftAt) < leftAt);
    return this.#tenants.get(folderId)?.find(had)?.id ?? folderId;
  }

  add(id: string): string {
    if (!this.#parents.has(id)) this.#parents.set(id, id);
    return id;
  }

  has(id: string): boolean {
    return this.#parents.has(id);
  }

  addFolder(path: string): string {
    const plain = plainPath(path);
    return this.add(getOrCreate(this.folders, plain, () => folderId(plain)));
  }

  /** One id that stands for its whole set. */
  find(id: string): string {
    const parent = this.#parents.get(id) ?? id;
    return parent === id ? id : this.find(parent);
  }

  findFolder(path: string): string {
    return this.find(this.folders.get(plainPath(path)) ?? "");
  }

  join(a: string, b: string): void {
    this.#parents.set(this.find(this.add(b)), this.find(this.add(a)));
  }

  /** The nearest known folder at or above the path. */
  holding(path: string): string | undefined {
    for (const folder of pathAndAbove(plainPath(path))) {
      const id = this.folders.get(folder);
      if (id) return id;
    }
    return undefined;
  }

  /** Each set, by the id that stands for it. */
  sets(): Map<string, string[]> {
    const sets = new Map<string, string[]>();
    for (const id of [...this.#parents.keys()].sort(compareText)) addTo(sets, this.find(id), id);
    return sets;
  }

  originsOf(id: string): string[] {
    return this.sets().get(this.find(id))?.filter(isOrigin) ?? [];
  }
}

/** A fact from a share file names its project. Any other belongs where it was found. */
export const projectIdOf = (ids: ProjectIds, fact: Fact, source: Source): string | undefined =>
  fact.project
    ? ids.add(fact.project)
    : source.projectFolder && !isPersonal(fact)
      ? ids.tenantOf(ids.addFolder(source.projectFolder), source.kind === "repo" ? {} : fact)
      : undefined;

/** A fork has another owner and the same name, so only different names tell two origins apart. */
function contradict(a: string[], b: string[]): boolean {
  return a.length > 0 && b.length > 0 && !a.some((origin) => b.map(folderName).includes(folderName(origin)));
}

/** Repositories that were cloned from one template and then given addresses of their own share a former origin. */
function joinFormerOrigins(ids: ProjectIds, claims: Map<string, string[]>): void {
  for (const [origin, claimants] of claims) {
    ids.formerOrigins.add(origin);
    const only = onlyValue(claimants.map((id) => ids.find(id)));
    if (only) ids.join(only, origin);
  }
}

export function collectProjectIds({ roots, sources }: Evidence): ProjectIds {
  const ids = new ProjectIds();
  const withLedger = new Set<string>();
  const claims = new Map<string, string[]>();
  for (const source of sources.filter(isProjectFolder)) {
    for (const fact of source.facts) {
      if (fact.kind === "commit") continue;
      const id = projectIdOf(ids, fact, source);
      if (id && "via" in fact && fact.via === "ledger")
        withLedger.add(source.projectFolder ? ids.addFolder(source.projectFolder) : id);
      if (!id || fact.kind !== "place") continue;
      if (fact.leftAt && source.projectFolder)
        ids.addTenant(source.projectFolder, { id, leftAt: fact.leftAt, readAt: source.readAt });
      for (const origin of fact.origins ?? []) {
        if (fact.formerOrigins?.includes(origin)) addTo(claims, origin, id);
        else ids.join(id, origin);
      }
      for (const worktree of fact.worktrees ?? []) ids.join(id, ids.addFolder(worktree));
    }
  }
  joinFormerOrigins(ids, claims);
  for (const root of roots.filter(isProjectFolder)) ids.addFolder(root.path);
  for (const root of roots.filter(({ kind }) => kind === "repo")) {
    const id = ids.addFolder(root.path);
    const above = [...pathAndAbove(plainPath(root.path))].map((folder) => ids.folders.get(folder) ?? "");
    const workspace = root.pairedWith ? ids.addFolder(root.pairedWith) : above.find((one) => withLedger.has(one));
    if (workspace && !contradict(ids.originsOf(id), ids.originsOf(workspace))) ids.join(workspace, id);
  }
  return ids;
}
