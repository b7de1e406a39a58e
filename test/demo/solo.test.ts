import { expect, test } from "vitest";
import { nameOfItem, sumTokens } from "../../lib/model";
import { teamFrom } from "../support/seatwise";
import { soloDeveloper } from "../support/solo";

const { sources, transcripts } = soloDeveloper();
const team = await teamFrom(sources);

test("each thing that the solo developer asked for is an item, with its model, link, size and rounds", () => {
  const rows = team.items.map((item) =>
    [
      nameOfItem(item),
      ...item.parts.map(({ model, linkedBy }) => `${model.split("-")[1]} by ${linkedBy}`),
      item.merge.linesAdded,
      item.fixRounds,
      ...item.rounds.map(({ evidence }) => evidence),
    ].join(", "),
  );
  expect(rows).toEqual([
    "Import recipes from a web page, opus by commit, 180, 0",
    "Scale a recipe by its servings, opus by commit, 41, 1, own-fix",
    "Describe the import in the manual, opus by commit, 0, 0",
    "Plan the meals of a week, opus by commit, 340, 0",
    "Print a recipe on one page, opus by lines, 35, 0",
    "Make a shopping list from the plan, opus by commit, 151, 1, review-commit",
    "Convert cups to grams, opus by commit, 45, 0",
    "Search by ingredient, opus by commit, 120, 0",
    "Tag recipes by season, sonnet by commit, 30, 0",
    "Add a timer to each step, sonnet by commit, 91, 1, own-fix",
    "Rate a recipe, sonnet by lines, 40, 0",
    "Keep track of the pantry, sonnet by commit, 160, 0",
    "Warn of allergens, sonnet by commit, 48, 0",
    "Sort recipes by cooking time, sonnet by commit, 20, 0",
    "Export a cookbook, sonnet by commit, 110, 0",
    "Remember the last servings, sonnet by commit, 25, 0",
  ]);
  expect(team.items.flatMap(({ escapes }) => escapes)).toEqual([]);
});

test("the parts hold all that was written, and only talk is unlinked", () => {
  const tokensOf = (spenders) => sumTokens(spenders, ({ tokens }) => tokens);
  expect(team.launches.map(({ parts }) => tokensOf(parts))).toEqual(transcripts.map(({ tokens }) => tokens));
  expect(team.parts.filter(({ itemId }) => !itemId).map(({ requests }) => requests)).toEqual([1, 1]);
  expect(team.parts.filter(({ mixed }) => mixed)).toEqual([]);
});
