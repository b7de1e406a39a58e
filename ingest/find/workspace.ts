import { existsSync } from "node:fs";
import { join } from "node:path";
import { phasesReader } from "../../adapters/frameworks/anti-hall/records";
import { repairLoopReader, tasksReader } from "../../adapters/frameworks/harness/records";
import { wuweiFolder } from "../../adapters/frameworks/wuwei/config";
import { ledgerReader } from "../../adapters/frameworks/wuwei/ledger";
import { planReader } from "../../adapters/frameworks/wuwei/plan";
import type { Found, Reader, SourceType } from "../../lib/model/reader";
import { findTables, tableReaders } from "./tables";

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
        .map((file) => ({ reader: reader.name, path: file, projectFolder: root })),
    );
    return [...records, ...findTables(root, { personal: false, wasRead })];
  },
};
