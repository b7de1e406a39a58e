import { basename, dirname } from "node:path";
import { entriesOf, readJson } from "../../../ingest/read/files";
import type { DocumentReader } from "../../../lib/model";
import { countOf, objectOf, typedNameOf } from "../../../lib/util";

/** anti-hall's STATE.json. A phase's own `status` is a self-report: only a locked gate makes it done. */
export const phasesReader: DocumentReader = {
  name: "anti-hall-phases",
  version: 1,
  read({ found, output }) {
    const state = objectOf(readJson(found.path));
    const escalations = countOf(state.escalations);
    for (const phase of entriesOf(state, "phases")) {
      const label = typedNameOf(phase.label);
      if (!label) continue;
      const id = `${basename(dirname(found.path))}/${label}`;
      const status = typedNameOf(phase.gate)?.toLowerCase() === "locked" ? "done" : "open";
      output.fact(label, { kind: "item", via: "phase", id, status, escalations }, Date.now());
    }
  },
};
