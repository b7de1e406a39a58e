import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { codeOf } from "../../lib/util";

const NEVER_RECORDS = new Set([".git", "node_modules"]);

/** Lists files by their real paths. Symbolic links are followed, and each folder is entered once, so loops end. */
export class Walk {
  /** Where the links that were met lead. */
  readonly linked: string[] = [];
  readonly unreadable: { path: string; code: string }[] = [];

  readonly listFiles = (path: string): string[] => {
    const files = new Set<string>();
    this.#follow(path, files, new Set());
    return [...files];
  };

  #follow(path: string, files: Set<string>, entered: Set<string>): void {
    try {
      const real = realpathSync.native(path);
      if (real !== path) this.linked.push(real);
      const stats = statSync(real);
      if (stats.isDirectory()) this.#enter(real, files, entered);
      else if (stats.isFile()) files.add(real);
    } catch (error) {
      this.#fail(path, error);
    }
  }

  #enter(folder: string, files: Set<string>, entered: Set<string>): void {
    if (entered.has(folder)) return;
    entered.add(folder);
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      this.#fail(folder, error);
    }
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      if (entry.isFile()) files.add(path);
      else if (NEVER_RECORDS.has(entry.name)) continue;
      else if (entry.isDirectory()) this.#enter(path, files, entered);
      else if (entry.isSymbolicLink()) this.#follow(path, files, entered);
    }
  }

  #fail(path: string, error: unknown): void {
    const code = codeOf(error) ?? "unknown";
    // What is gone, or a link that leads nowhere, hides no records.
    if (!["ENOENT", "ELOOP", "ENOTDIR"].includes(code)) this.unreadable.push({ path, code });
  }
}
