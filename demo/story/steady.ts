// A team of any size that works at an even pace. From 100 items on it holds all of these trials.
import type { Random } from "./random";
import {
  type Choice,
  type Course,
  GATES,
  numbered,
  plainCourse,
  type Seat,
  type Span,
  type Story,
  setting,
  type Tier,
  tableSetting,
  trial,
} from "./story";

type Twist = Partial<Course>;

const rescued = (rounds: number): Twist => ({ rounds, rescuer: tableSetting("builder", "light") });

/** The twists go to a trial's first items, one each. */
const TRIALS: [Seat, Tier, Choice, count: number, twists: Twist[]][] = [
  ["builder", "standard", trial(setting("sonnet", "medium"), 0.6), 13, [{ ending: "dropped" }]], // ready
  ["builder", "full", trial(setting("opus", "medium"), 0.6), 11, [{ aftermath: "revert" }]], // blocked
  ["builder", "light", trial(setting("haiku", "low"), 0.6), 11, [rescued(1), rescued(2)]], // collecting
  ["builder", "smart", trial(setting("sonnet", "high"), 0.6), 10, [{ aftermath: "same-lines" }]], // review
  ["sentinel-security", "standard", trial(setting("opus", "medium"), 0.4), 10, []], // ready
  ["sentinel-quality", "light", trial(setting("haiku", "low"), 0.6), 10, []], // blocked by a floor
  ["sentinel-arch", "full", trial(setting("opus", "medium"), 3), 10, []], // no-saving
];

const BACKGROUND_TWISTS: Twist[] = [
  { aftermath: "late-fix" },
  { aftermath: "named-fix" },
  { aftermath: "revert" },
  { ending: "parked" },
  { aftermath: "refactor" },
  { aftermath: "adds-only" },
  { aftermath: "too-late" },
  { ending: "open" },
];

/** It shares no factor with the number of tiers, so each twist meets every tier. */
const TWISTS_RECUR_AFTER = 101;

export function steadyStory(random: Random, count: number, { startsAt, endsAt }: Span): Story {
  const tiers = Object.keys(GATES) as Tier[];
  const trials = TRIALS.flatMap(([seat, tier, choice, length, twists]) =>
    Array.from(
      { length },
      (_, index): Course => ({ ...plainCourse(random, tier), choices: { [seat]: choice }, ...twists[index] }),
    ),
  );
  const background = Array.from({ length: count - trials.length }, (_, index) => ({
    ...plainCourse(random, tiers[index % tiers.length] as Tier),
    ...BACKGROUND_TWISTS[index % TWISTS_RECUR_AFTER],
  }));
  // An item whose fix comes too late goes first, so that the fix still falls within two months.
  const turnOf = (course: Course) => (course.aftermath === "too-late" ? 0 : 1);
  const items = random
    .shuffle([...trials, ...background])
    .slice(0, count)
    .sort((a, b) => turnOf(a) - turnOf(b))
    .map((course, index) => ({
      ...course,
      ...numbered(index),
      startsAt: startsAt + Math.floor((index / count) * (endsAt - startsAt)),
    }));
  return { items, steps: { first: 24, later: 9 }, ownAgents: [], rulings: [] };
}
