import type { LooseObject } from "../util";
import type { Report, VerdictWord } from "./facts";

/** The user's own words. A change re-reads the files that still exist. */
export interface OwnWords {
  /** A regular expression for the team's item ids. */
  itemPattern?: string;
  /** Lower-case phrases, beside the built-in ones. */
  verdictWords: Record<string, VerdictWord>;
}

/** A way to name an item other than an `Item:` line. */
export interface Marker {
  /** Stored with the brief. */
  name: string;
  /** Other teams write the same, so outside its framework it only links to an item that exists. */
  isAmbiguous?: boolean;
  inBrief(text: string): string | undefined;
  /** From a branch's name, alone or within a report. */
  inBranch?(text: string): string | undefined;
}

/** How one host or framework words things. Readers apply all dialects, since a record does not say whose it is. */
export interface Dialect {
  marker?: Marker;
  /** Paths of an agent's own bookkeeping. Editing one is no work on the product. */
  ownFiles?: RegExp;
  /** The path of a file that a gate writes its verdict to. It captures the item and the head. */
  verdictFile?: RegExp;
  /** The path of a file that holds a plan's phases. It captures the plan. */
  phasesFile?: RegExp;
  /** A verdict in words that only this framework uses. */
  findVerdict?(lines: string[]): Pick<Report, "verdict" | "foundIn" | "dialect"> | undefined;
  /** A review that is data, and has its verdict under another key than `verdict`. */
  review?: { key: string; read(result: LooseObject): Report };
  /** Whether a report that is data judges something else than a change, such as a plan. */
  judgesNoCode?(result: LooseObject): boolean;
}

/** What readers apply while they still have the text. */
export interface Vocabulary extends OwnWords {
  dialects: readonly Dialect[];
}

export const findMarker = ({ dialects }: Vocabulary, name: string | undefined): Marker | undefined =>
  name ? dialects.find(({ marker }) => marker?.name === name)?.marker : undefined;
