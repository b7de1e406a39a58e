// Prints the figures of docs/trials.md: how often a trial that is read daily is wrong, and how many items it needs.
import { Random } from "../demo/story/random";
import { DAYS, oddsIn, type World } from "./simulated-trials";

const TRIALS = Number(process.argv[2] ?? 2000);

const noDifference = [1, 1.4].flatMap((skew) =>
  [0.5, 2, 8].flatMap((unitsPerDay) =>
    [false, true].map((inSessions) => ({ skew, unitsPerDay, inSessions, ratio: 1 })),
  ),
);
const savings = [
  ...[24, 600].map((items) => ({ skew: 1, ratio: 0.65, items })),
  ...[120].map((items) => ({ skew: 0.5, ratio: 0.65, items })),
  ...[210].map((items) => ({ skew: 1, ratio: 0.5, items })),
].map(({ items, ...world }) => ({ ...world, unitsPerDay: items / DAYS, inSessions: false }));

const rowOf = ({ unitsPerDay, ...world }: World) => ({
  ...world,
  units: unitsPerDay * DAYS,
  ...oddsIn(new Random(1), { ...world, unitsPerDay }, TRIALS),
});

console.table([...noDifference, ...savings].map(rowOf));
