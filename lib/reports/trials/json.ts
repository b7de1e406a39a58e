import type { TableRow } from "../../model";
import type { Change } from "./after-change";
import type { Trial } from "./trials";

const classJson = ({ project, host, seat, tier }: TableRow) => ({ project: project.id, host: host.name, seat, tier });

export const trialJson = ({ row, saving, ...trial }: Trial) => ({
  ...classJson(row),
  ...trial,
  estimatedSaving: saving,
});

export const changeJson = ({ row, at, escapedEvidence, ...change }: Change) => ({
  ...classJson(row),
  at: new Date(at).toISOString(),
  ...change,
  escapedEvidence: escapedEvidence.map(({ id }) => id),
});
