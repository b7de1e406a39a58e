import type { Story } from "./story/story";
import type { Filler } from "./writers/filler";
import type { Commit } from "./writers/history";
import type { LedgerEvent } from "./writers/ledger";
import type { Transcript } from "./writers/transcript";

/** What the items of a story share, and add to, as they are played. */
export interface Stage extends Pick<Story, "steps" | "ownAgents"> {
  filler: Filler;
  events: LedgerEvent[];
  commits: Commit[];
  transcripts: Transcript[];
}
