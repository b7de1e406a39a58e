// One developer with no conventions, whose sessions do several things in a row and commit straight to main.
import { type Setting, setting } from "./story";

export interface Turn {
  subject: string;
  /** The file that it writes. A file that is there already has one line changed. */
  path: string;
  lines: number;
  /** `printed`: git shows the hash. `quiet`: only the subject tells. `by-hand`: only the lines do. */
  commit: "printed" | "quiet" | "by-hand";
  /** A second commit answers a review of the first. */
  isReviewed?: boolean;
  /** The developer changes the model before it. */
  switchesTo?: Setting;
}

export interface SoloSession {
  /** Its start, as a share of the whole span. */
  during: number;
  setting: Setting;
  turns: Turn[];
  /** From one prompt to the next, in milliseconds. */
  pause?: number;
  /** It ends in a question that leads to no commit. */
  endsInTalk?: boolean;
}

export const SOLO_REPO = "acme/recipes";

const [OPUS, SONNET] = [setting("opus", "high"), setting("sonnet", "high")];

const turn = (subject: string, file: string, lines: number, commit: Turn["commit"] = "printed", more = {}): Turn => ({
  subject,
  path: file.includes(".") ? file : `src/${file}.ts`,
  lines,
  commit,
  ...more,
});

export const SOLO_SESSIONS: SoloSession[] = [
  {
    during: 0.1,
    setting: OPUS,
    turns: [
      turn("Import recipes from a web page", "import", 180),
      turn("Scale a recipe by its servings", "scale", 40, "quiet"),
      turn("Fix the rounding of scaled amounts", "scale", 1),
      turn("Describe the import in the manual", "README.md", 12),
    ],
  },
  {
    during: 0.22,
    setting: OPUS,
    turns: [
      turn("Plan the meals of a week", "planner", 340),
      turn("Print a recipe on one page", "print", 35, "by-hand"),
    ],
    endsInTalk: true,
  },
  {
    during: 0.34,
    setting: OPUS,
    turns: [
      turn("Make a shopping list from the plan", "shopping", 150, "printed", { isReviewed: true }),
      turn("Convert cups to grams", "units", 45, "quiet"),
    ],
  },
  {
    during: 0.46,
    setting: OPUS,
    turns: [
      turn("Search by ingredient", "search", 120),
      turn("Tag recipes by season", "seasons", 30, "printed", { switchesTo: SONNET }),
    ],
  },
  {
    during: 0.58,
    setting: SONNET,
    turns: [
      turn("Add a timer to each step", "timer", 90, "quiet"),
      turn("Fix a timer that ran on after a pause", "timer", 1, "quiet"),
      turn("Rate a recipe", "ratings", 40, "by-hand"),
    ],
  },
  {
    during: 0.7,
    setting: SONNET,
    turns: [
      turn("Keep track of the pantry", "pantry", 160),
      turn("Warn of allergens", "allergens", 48),
      turn("Sort recipes by cooking time", "sorting", 20, "quiet"),
    ],
    endsInTalk: true,
  },
  {
    during: 0.82,
    setting: SONNET,
    turns: [turn("Export a cookbook", "cookbook", 110), turn("Remember the last servings", "servings", 25)],
  },
];
