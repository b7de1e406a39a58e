import type { Fact } from "./facts";

type Dated = { at?: number; end?: number };

/** The stored entries, and the new ones from after them. */
function joinEntries<Entry extends Dated>(
  stored: Entry[] = [],
  read: Entry[] = [],
  storedEnd = 0,
): Entry[] | undefined {
  const entries = [...stored, ...read.filter(({ at = 0 }) => at > storedEnd)];
  return entries.length ? entries : undefined;
}

/** A transcript that has lost its head says less than it did. What it said stays, with whatever it has added. */
export function withLostHead(read: Fact, stored: Fact): Fact {
  if (read.kind !== "sighting" || stored.kind !== "sighting" || (read.at ?? Infinity) <= (stored.at ?? Infinity))
    return read;
  const { end = 0 } = stored;
  const runs = joinEntries(stored.runs, read.runs, end);
  const [last, spanning] = [
    stored.runs?.at(-1),
    read.runs?.find((run) => (run.at ?? 0) <= end && (run.end ?? 0) > end),
  ];
  return {
    ...read,
    ...stored,
    end: read.end ?? stored.end,
    branch: read.branch ?? stored.branch,
    work: joinEntries(stored.work, read.work, end),
    runs: runs?.map((run) => (run === last && spanning ? { ...run, ...spanning, at: run.at } : run)),
  };
}
