import { NO_FILTER, type Team } from "../../model";
import type { Comparison } from "../compare/comparison";
import { type Contrast, choosePair, contrastSides, wordObserved } from "../compare/head-to-head";
import { describeMatch, type Match, matchSides } from "../compare/matched";
import { judgeTrials, type TrialResult } from "./result";
import { decisionSentence } from "./result-words";

/** All that Compare says. Only a trial can name a winner: sizes do not show all that makes an item easy. */
export interface Answer {
  /** Those of this seat class that have assigned something. */
  trials: TrialResult[];
  /** Null where only one setting has run. */
  match: Match | null;
  contrasts: Contrast[];
  /** The opening sentences, and the small print. */
  sentences: string[];
  notes: string[];
}

export function answerComparison(team: Team, comparison: Comparison, firstKey?: string, secondKey?: string): Answer {
  const { project, seat, tier, sides, onTable, measure } = comparison;
  const ofClass = { ...NO_FILTER, project: project ?? undefined, seat: seat.toLowerCase(), tier: tier ?? undefined };
  const trials = judgeTrials(team, ofClass).filter(({ arms }) => arms.table.units.length + arms.lower.units.length);
  const pair = choosePair(sides, firstKey, secondKey);
  const match = pair && matchSides(pair, onTable, measure);
  const contrasts = match ? contrastSides(match, measure) : [];
  const [observed, notes] = match ? [wordObserved(match, contrasts), describeMatch(match)] : [[], []];
  const found = { trials, match, contrasts };
  if (trials[0]) {
    const sentences = [decisionSentence(trials[0]), "That is from a trial, whose items were assigned at random."];
    return { ...found, sentences, notes: match ? [ALL_ITEMS, ...observed, ...notes] : [] };
  }
  const hasGap = contrasts.some(({ difference }) => difference && difference.direction !== "unclear");
  return { ...found, sentences: hasGap ? [NO_WINNER, ...observed] : observed, notes };
}

const NO_WINNER = "No winner without a trial: one setting may have had the easier work.";
const ALL_ITEMS = "The rest of this page is of all items, however they got their setting.";
