// The steward's word on which item a launch, or one part of it, worked on.
import type { Decision } from "./facts";

export type Correction = Extract<Decision, { kind: "link" }>;

const replaces = ({ part }: Correction, { part: earlier }: Correction) =>
  !part || (earlier !== undefined && part.from <= earlier.from && earlier.to <= part.to);

/** Of one launch's, oldest first. Each replaces those within it, and an undo leaves nothing in their place. */
export const standingCorrections = (all: readonly Correction[]): Correction[] =>
  all.filter((one, index) => !one.isUndo && !all.slice(index + 1).some((later) => replaces(later, one)));
