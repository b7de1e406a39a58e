import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { fileKey, type TableFiles } from "../../../lib/export/changes";
import type { TableFile } from "../../../lib/model";
import type { Proposal } from "../../../lib/reports/rule/proposal";
import { isInside } from "../../../lib/util";

function readTableFile(root: string, path: string): TableFile | undefined {
  try {
    // git patches nothing through a symbolic link.
    const [real, realRoot] = [realpathSync(join(root, path)), realpathSync(root)];
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(real));
    if (!isInside(real, realRoot)) return { folder: dirname(real), path: basename(real), text };
    return { folder: root, path: relative(realRoot, real).replaceAll(sep, "/"), text };
  } catch {
    // It is gone, or no UTF-8. The export then says what to write in it.
    return undefined;
  }
}

/** The store keeps a table's rows and not its text, so an export reads the files that its changes go into. */
export function readTableFiles(proposals: Proposal[]): TableFiles {
  const files = new Map<string, TableFile>();
  for (const proposal of proposals) {
    const { file } = proposal.row;
    const read = proposal.status === "ready" && file?.root ? readTableFile(file.root, file.path) : undefined;
    if (read) files.set(fileKey(proposal), read);
  }
  return files;
}
