// The showcase's items, in groups. Each group is there for the proposal or finding that its comment names.
import { type Course, setting, type Tier, trial } from "./story";

export const OTHER_REPO = "acme/billing";

/** The share of the span after which the table gives `sentinel-quality full` to Sonnet. */
export const ROW_CHANGED = 0.62;

export type Twist = Partial<Course> & { mark?: "cause" | "follow-up" | "recorded" };

export interface Group {
  tier: Tier;
  count: number;
  /** Shares of the span, over which the items are spread evenly. */
  during: [from: number, to: number];
  choices?: Course["choices"];
  /** By the item's place in the group. */
  twists?: Record<number, Twist>;
}

const opus = (effort: string) => setting("opus", effort);
const builder = (choice: Course["choices"]["builder"]): Twist => ({ choices: { builder: choice } });
const overridden = builder({ overriddenBy: setting("sonnet", "low") });
const unexplained = builder({ asked: opus("xhigh"), work: 3 });
const runaway = builder({ work: 7 });
const thorough = { builder: { work: 2.2 } };
const haikuGate: Twist = { choices: { "sentinel-quality": trial(setting("haiku", "low"), 0.6) } };
const buildersOwnGate: Twist = { choices: { "sentinel-quality": {} } };
const changedRow = { "sentinel-quality": { asked: setting("sonnet", "high") } };

export const GROUPS: Group[] = [
  // Ready, and old enough.
  {
    tier: "standard",
    count: 13,
    during: [0.02, 0.58],
    choices: { builder: trial(opus("low"), 0.7) },
    twists: { 4: { ending: "dropped" } },
  },
  // Ready, but young. Its builders are the ones that the trial above is compared with.
  {
    tier: "standard",
    count: 11,
    during: [0.55, 0.98],
    choices: { ...thorough, "sentinel-security": trial(opus("medium"), 0.45) },
  },
  {
    tier: "standard",
    count: 9,
    during: [0, 0.9],
    choices: thorough,
    twists: {
      0: { aftermath: "refactor" },
      1: { mark: "recorded", confidence: "high" },
      2: { ending: "parked" },
      3: { rounds: 2, rescuer: opus("high") },
      4: { mark: "cause" },
      5: { mark: "follow-up" },
      6: unexplained,
      7: { rounds: 3 },
      8: unexplained,
    },
  },
  // In review, for one suspected escape.
  {
    tier: "smart",
    count: 11,
    during: [0.1, 0.92],
    choices: { builder: trial(opus("low"), 0.5) },
    twists: { 9: { aftermath: "same-lines" } },
  },
  // Unmeasured: some of it merged in a repository whose history nobody gave.
  {
    tier: "smart",
    count: 10,
    during: [0.05, 0.95],
    choices: { "sentinel-quality": trial(setting("sonnet", "medium"), 0.6) },
    twists: { 3: { repo: OTHER_REPO }, 6: { repo: OTHER_REPO } },
  },
  {
    tier: "smart",
    count: 4,
    during: [0.2, 0.9],
    twists: {
      1: { repo: OTHER_REPO, rounds: 1, mergedOverFix: true },
      2: unexplained,
      3: { rounds: 0, ...builder({ fallsBackTo: setting("sonnet", "medium"), work: 3 }) },
    },
  },
  // A step up, after 5 escapes in 12, and a gate blocked by the floor. Quality takes Opus to differ from the builder.
  {
    tier: "light",
    count: 12,
    during: [0.03, 0.93],
    choices: { "sentinel-quality": { asked: opus("high") } },
    twists: {
      0: { rounds: 3, ...runaway },
      1: { aftermath: "late-fix" },
      2: buildersOwnGate,
      3: { aftermath: "named-fix", confidence: "high" },
      5: { aftermath: "revert", confidence: "low" },
      6: haikuGate,
      7: { aftermath: "late-fix" },
      8: haikuGate,
      9: buildersOwnGate,
      10: { aftermath: "named-fix" },
      11: runaway,
    },
  },
  // No saving: the lower effort takes more turns.
  { tier: "full", count: 10, during: [0.01, 0.58], choices: { "sentinel-arch": trial(opus("medium"), 2.2) } },
  // Blocked by a revert.
  {
    tier: "full",
    count: 5,
    during: [0.3, 0.56],
    choices: { builder: trial(opus("medium"), 0.65) },
    twists: { 3: { aftermath: "revert", confidence: "high" } },
  },
  // After the row changed. The second of these is still collecting.
  {
    tier: "full",
    count: 5,
    during: [0.66, 0.97],
    choices: changedRow,
    twists: { 2: overridden, 3: overridden, 4: overridden },
  },
  {
    tier: "full",
    count: 6,
    during: [0.68, 0.99],
    choices: { ...changedRow, "sentinel-security": trial(opus("high"), 0.6) },
  },
];

/** The last hour's work, so that the last day has something to show. */
export const CLOSING: [Tier, Twist][] = [
  ["standard", { rounds: 1 }],
  ["full", { rounds: 1, choices: changedRow }],
  ["smart", { rounds: 0 }],
  ["standard", { rounds: 0 }],
  ["smart", { rounds: 0, ending: "open" }],
];
