import { basename, dirname } from "node:path";
import { countOf, listOf, nameOf, objectOf } from "../../lib/loose";
import { readJson } from "../files";
import type { DocumentReader } from "../reader";

/** anti-hall's STATE.json. A phase's own `status` is a self-report: only a locked gate makes it done. */
export const phasesReader: DocumentReader = {
  name: "anti-hall-phases",
  version: 1,
  read({ found, output }) {
    const state = objectOf(readJson(found.path));
    const escalations = countOf(state.escalations);
    for (const phase of listOf(state.phases).map(objectOf)) {
      const label = nameOf(phase.label);
      if (!label) continue;
      const id = `${basename(dirname(found.path))}/${label}`;
      const status = nameOf(phase.gate)?.toLowerCase() === "locked" ? "done" : "open";
      output.fact(label, { kind: "item", via: "phase", id, status, escalations }, Date.now());
    }
  },
};
