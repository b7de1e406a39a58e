import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Found, Reader, SourceType } from "../reader";
import { findTables, tableReaders } from "../tables/find";
import { repairLoopReader, tasksReader } from "./harness";
import { ledgerReader } from "./ledger";
import { phasesReader } from "./phases";
import { planReader } from "./plan";

/** WUWEI's state branch holds at its root what a workspace holds under `.wuwei/`. */
function wuweiFolder(root: string): string {
  const isStateBranch = ["ledger", "ledger.jsonl"].some((name) => existsSync(join(root, name)));
  return isStateBranch && !existsSync(join(root, ".wuwei")) ? "." : ".wuwei";
}

const recordsIn = (wuwei: string): [path: string, name: RegExp, reader: Reader][] => [
  [`${wuwei}/ledger`, /\.jsonl$/i, ledgerReader],
  [`${wuwei}/ledger.jsonl`, /./, ledgerReader],
  [`${wuwei}/plan.json`, /./, planReader],
  ["Plans.md", /./, tasksReader],
  [".claude/memory/archive", /Plans-[^\\/]*\.md$/i, tasksReader],
  [".claude/state/repair-loop", /\.json$/i, repairLoopReader],
  [".anti-hall/ship-it", /STATE\.json$/, phasesReader],
];

/** Where a workspace's records and tables can change. */
export const recordPaths = (root: string): string[] => [
  ...recordsIn(wuweiFolder(root)).map(([path]) => join(root, path)),
  ...findTables(root, { personal: false }).flatMap((found) => [found.path, ...(found.companions ?? [])]),
];

export const workspaceSource: SourceType = {
  kind: "workspace",
  readers: [ledgerReader, planReader, tasksReader, repairLoopReader, phasesReader, ...tableReaders],
  homes: () => [],
  find(root, listFiles) {
    const records = recordsIn(wuweiFolder(root)).flatMap(([path, name, reader]): Found[] =>
      (existsSync(join(root, path)) ? listFiles(join(root, path)) : [])
        .filter((file) => name.test(file))
        .map((file) => ({ reader: reader.name, path: file, place: root })),
    );
    return [...records, ...findTables(root, { personal: false })];
  },
};
