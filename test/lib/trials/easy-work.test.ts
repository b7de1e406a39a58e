// Teams whose people give easy items to the low setting, which in truth saves nothing.
import { expect, test } from "vitest";
import { Random } from "../../../demo/story/random";
import { NO_FILTER } from "../../../lib/model";
import { compareWithinSeat } from "../../../lib/reports/compare/comparison";
import { answerComparison } from "../../../lib/reports/trials/compare-answer";
import { judgeTrial } from "../../../lib/reports/trials/result";
import { inventedTeam, times } from "../../support/invented-team";
import { assigned, teamInTrial } from "../../support/invented-trial";

const [TEAMS, DAYS] = [60, 60];
const WINNER = /is cheaper|costs more|^Keep/;

function workOf(random, showsInSize) {
  const isEasy = random.chance(0.5);
  const hardness = isEasy ? 1 : 3;
  const lines = Math.ceil(random.logNormal(40 * (showsInSize ? hardness ** 2 : 3), 0.6));
  return { isEasy, story: { cost: random.logNormal(hardness, 0.85), lines } };
}

const byHand = (random, { isEasy, story }) => ({
  ...story,
  on: random.chance(isEasy ? 0.9 : 0.1) ? "opus low" : "opus medium",
});

/** People still take some easy items for the low setting, with a reason. The coin gets the rest. */
const byCoin = (random, work) =>
  work.isEasy && random.chance(0.5)
    ? { ...work.story, on: "opus low" }
    : assigned(random.pick(["table", "lower"]), work.story);

const answerOf = (team) => answerComparison(team, compareWithinSeat(team, NO_FILTER));
const shareOf = (teams, holds) => teams.filter(holds).length / teams.length;

function teamsWith(choose, showsInSize) {
  const random = new Random(1);
  return times(TEAMS).map(() => times(2 * DAYS).map(() => choose(random, workOf(random, showsInSize))));
}

test.each([
  ["shows in its size", true, [0, 0.1]],
  ["shows in nothing", false, [0.5, 1]],
])("where an item's ease %s, Compare names no winner, whatever gap it sees", (_, showsInSize, [least, most]) => {
  const answers = teamsWith(byHand, showsInSize).map((stories) => answerOf(inventedTeam(stories)));
  const hasGap = ({ contrasts }) => contrasts.some(({ verdict }) => verdict === "cost less");
  expect(shareOf(answers, hasGap)).toBeGreaterThanOrEqual(least);
  expect(shareOf(answers, hasGap)).toBeLessThanOrEqual(most);
  expect(answers.filter(({ sentences }) => sentences.some((sentence) => WINNER.test(sentence)))).toEqual([]);
  for (const { sentences } of answers.filter(hasGap)) expect(sentences[0]).toMatch(/^No winner/);
});

test("a trial in such a team, read every fourth day, names a winner at most 1 time in 20, and so does Compare", () => {
  const teams = teamsWith(byCoin, false);
  const isEverDecided = (stories) =>
    times(DAYS / 4).some((_, look) => {
      const team = teamInTrial(stories.slice(0, 8 * (look + 1)));
      return ["cheaper", "costlier"].includes(judgeTrial(team, team.trials[0]).verdict);
    });
  const namesWinner = (stories) => answerOf(teamInTrial(stories)).sentences.some((sentence) => WINNER.test(sentence));
  expect(shareOf(teams, isEverDecided)).toBeLessThanOrEqual(0.05);
  expect(shareOf(teams, namesWinner)).toBeLessThanOrEqual(0.05);
});

test("a true saving that a trial has found opens Compare", () => {
  const costs = (arm, mean) => times(30).map((_, index) => assigned(arm, { cost: mean * (1 + (index % 2)) }));
  expect(answerOf(teamInTrial([costs("table", 4), costs("lower", 1)])).sentences[0]).toMatch(WINNER);
});
