// Notices that a source may have changed. Ingest then finds out what did.

import { subscribe } from "@parcel/watcher";
import { stampOf } from "../ingest/find/changes";
import { Walk } from "../ingest/find/walk";
import { workspaceRecords } from "../ingest/find/workspace";
import { findRepository, signRepository } from "../ingest/git/locate";
import { statsOf } from "../ingest/read/files";
import { type Adapters, isProjectFolder, type Root, type RootPath } from "../lib/model";

const POLL_MILLISECONDS = 700;
/** For what no watcher reports, such as a network drive, or a system that has run out of watches. */
const SWEEP_MILLISECONDS = 30_000;

/** Watching a checkout would mean watching its dependencies, so its few records are looked at in turn. */
function stampOfRoot({ kind, path }: RootPath, adapters: Adapters): string {
  if (kind === "repo") {
    const repository = findRepository(path);
    return String(repository && signRepository(repository));
  }
  const found = kind === "workspace" ? workspaceRecords(adapters).find(path, new Walk().listFiles, () => false) : [];
  const paths = kind === "workspace" ? found.flatMap((one) => [one.path, ...(one.companions ?? [])]) : [path];
  return paths.map((file) => stampOf(statsOf(file))).join();
}

export class Watcher {
  readonly #onChange: () => void;
  readonly #watched = new Set<string>();
  readonly #stamps = new Map<string, { root: RootPath; stamp: string }>();

  readonly #adapters: Adapters;

  constructor(adapters: Adapters, onChange: () => void) {
    this.#adapters = adapters;
    this.#onChange = onChange;
    setInterval(() => this.#poll(), POLL_MILLISECONDS);
    setInterval(onChange, SWEEP_MILLISECONDS);
  }

  /** A root that does not exist yet is noticed when it appears. */
  add(root: RootPath & Partial<Pick<Root, "reaches">>): void {
    const isFolder = !isProjectFolder(root) && statsOf(root.path)?.isDirectory();
    const key = `${root.kind} ${root.path}`;
    if (isFolder) this.#stamps.delete(key);
    // An empty stamp makes the first look a change, which covers what was written before watching began.
    else if (!this.#stamps.has(key)) this.#stamps.set(key, { root, stamp: "" });
    for (const folder of isFolder ? [root.path, ...(root.reaches ?? [])] : []) {
      if (this.#watched.has(folder)) continue;
      const subscription = subscribe(folder, this.#onChange, { ignore: ["plugins", "**/node_modules/**"] });
      this.#watched.add(folder);
      subscription.finally(this.#onChange).catch(() => undefined);
    }
  }

  #poll(): void {
    for (const polled of this.#stamps.values()) {
      const stamp = stampOfRoot(polled.root, this.#adapters);
      if (stamp !== polled.stamp) this.#onChange();
      polled.stamp = stamp;
    }
  }
}
