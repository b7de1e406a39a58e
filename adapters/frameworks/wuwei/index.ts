import { join } from "node:path";
import { findInWorkspace, isOrWasThere } from "../../../ingest/find/workspace";
import type { Framework } from "../../../lib/model";
import { alsoChange, cannotApply, configReader, editConfig, findRecordsFolder, printModels } from "./config";
import { ledgerReader } from "./ledger";
import { planReader } from "./plan";
import { describeTouches, ladder, lookupRow, NO_HAIKU_GATE, onHost, ROLES, roleRow } from "./table";

export const wuwei: Framework = {
  name: "wuwei",
  folder: ".wuwei",
  marksWorkspace: true,
  records: {
    readers: [ledgerReader, planReader, configReader],
    find(root, listFiles, wasRead) {
      const [find, folder] = [findInWorkspace(root, listFiles), findRecordsFolder(root)];
      const config = { reader: configReader.name, path: join(root, folder, "config.toml"), projectFolder: root };
      return [
        ...find(`${folder}/ledger`, ledgerReader, /\.jsonl$/i),
        ...find(`${folder}/ledger.jsonl`, ledgerReader),
        ...find(`${folder}/plan.json`, planReader),
        ...(isOrWasThere(config, wasRead) ? [config] : []),
      ];
    },
  },
  dialect: {
    ownFiles: /(?:^|[\\/])\.wuwei[\\/](?!worktrees)/,
    verdictFile: /verdicts[\\/]([^\\/\s]{1,200})[\\/][a-z]+-([0-9a-f]{7,40})(?:-\d+)?\.md/,
  },
  isUsedBy: (launches) => launches.some(({ sightings }) => sightings.at(-1)?.source.reader === ledgerReader.name),
  claims: ({ type }) => type?.startsWith("wuwei:") === true,
  // Its roles say who builds and who gates, so any other agent only helps.
  seats: { requiresGate: true, advisers: ["lead", "shepherd", "steward"], roleOfUnnamed: () => "other" },
  table: {
    name: "wuwei",
    title: "WUWEI's default table",
    rowOf: lookupRow,
    floorsOf: (seat) => (seat.startsWith("sentinel-") ? [NO_HAIKU_GATE] : []),
    familyWords: { onHost, ladder },
    tiered: {
      seats: ROLES,
      fileTitle: "WUWEI's config.toml",
      rowOf: roleRow,
      touches: describeTouches,
      cannotApply,
      alsoChange,
      edit: editConfig,
      print: printModels,
    },
  },
  diversity: { remedy: "Run the quality gate on the other of opus and sonnet, at high, as WUWEI's table says." },
};
