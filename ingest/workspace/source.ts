import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Found, Reader, SourceType } from "../reader";
import { findTables, tableReaders } from "../tables/find";
import { wuweiFolder } from "../tables/wuwei-config";
import { repairLoopReader, tasksReader } from "./harness";
import { ledgerReader } from "./ledger";
import { phasesReader } from "./phases";
import { planReader } from "./plan";

const recordsIn = (wuwei: string): [path: string, name: RegExp, reader: Reader][] => [
  [`${wuwei}/ledger`, /\.jsonl$/i, ledgerReader],
  [`${wuwei}/ledger.jsonl`, /./, ledgerReader],
  [`${wuwei}/plan.json`, /./, planReader],
  ["Plans.md", /./, tasksReader],
  [".claude/memory/archive", /Plans-[^\\/]*\.md$/i, tasksReader],
  [".claude/state/repair-loop", /\.json$/i, repairLoopReader],
  [".anti-hall/ship-it", /STATE\.json$/, phasesReader],
];

export const workspaceSource: SourceType = {
  kind: "workspace",
  readers: [ledgerReader, planReader, tasksReader, repairLoopReader, phasesReader, ...tableReaders],
  homes: () => [],
  find(root, listFiles, wasRead) {
    const records = recordsIn(wuweiFolder(root)).flatMap(([path, name, reader]): Found[] =>
      (existsSync(join(root, path)) ? listFiles(join(root, path)) : [])
        .filter((file) => name.test(file))
        .map((file) => ({ reader: reader.name, path: file, place: root })),
    );
    return [...records, ...findTables(root, { personal: false, wasRead })];
  },
};
