// An invented framework. Its `tinker` builds, and `.guild/merged.txt` lists the merged items.
import { findInWorkspace } from "../../../../ingest/find/workspace";
import { readText } from "../../../../ingest/read/files";
import { type DocumentReader, type Framework, prescribe } from "../../../../lib/model";

const reader: DocumentReader = {
  name: "guild-merged",
  version: 1,
  read({ found, output }) {
    for (const id of readText(found.path).trim().split("\n")) {
      output.fact(id, { kind: "item", via: "ledger", id, status: "merged" });
    }
  },
};

export const toyFramework: Framework = {
  name: "guild",
  folder: ".guild",
  records: {
    readers: [reader],
    find: (root, listFiles) => findInWorkspace(root, listFiles)(".guild/merged.txt", reader),
  },
  seats: { roleOfUnnamed: ({ seat }) => (seat === "tinker" ? "builder" : undefined) },
  table: {
    name: "guild",
    title: "the guild's table",
    rowOf: (seat) => (seat === "tinker" ? prescribe("claude-opus-5-5 high") : undefined),
  },
};
