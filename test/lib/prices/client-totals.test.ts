import { describe, expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { costSourceOf } from "../../../lib/pricing/price-list";
import { checkHealth } from "../../../lib/reports/health";
import { launchSpends } from "../../../lib/reports/outcomes/spending";
import { suggestTrials } from "../../../lib/reports/trials/trials";
import { expectSameWhereverCut, expectSoundWithOddFields } from "../../ingest/hosts";
import {
  briefly,
  launchNamed,
  minute,
  OPUS,
  OTHER_SESSION,
  prompt,
  reply,
  SESSION,
  sessionFile,
  teamOf,
} from "../../support/claude";

const NEXT = "claude-opus-9-1";
const THIRD_SESSION = "33333333-3333-4333-8333-333333333333";
/** Dollars per million input, output and cached tokens. The next model's are in proportions that no listed one has. */
const RATES = { [OPUS]: [4, 20, 0.2], [NEXT]: [7, 19, 1.3] };

const dollars = (counts, model = OPUS) =>
  counts.reduce((sum, count, index) => sum + (count * RATES[model][index]) / 1e6, 0);
const usageOf = ([input, output, read = 0]) => ({
  input_tokens: input,
  output_tokens: output,
  cache_read_input_tokens: read,
});
const turn = (at, counts, model = OPUS, more = {}) => [
  prompt(at, "Go on."),
  reply(at + 1, "Done.", { model, usage: { ...usageOf(counts), ...more } }),
];

function tally(counts, { model = OPUS, cost = dollars(counts, model), searches = 0, since = 0, ...more } = {}) {
  const [inputTokens, outputTokens, cacheReadInputTokens] = counts;
  const usage = {
    inputTokens,
    outputTokens,
    cacheReadInputTokens,
    webSearchRequests: searches,
    costUSD: cost + searches / 100,
  };
  return { type: "cost-state", startTime: minute(since), modelUsage: { [model]: usage }, ...more };
}

const totalCost = (team) => team.launches.reduce((sum, { cost }) => sum + cost, 0);
const overheadOf = (team) => team.launches.filter(({ seat }) => seat === "overhead");
const overheadInput = (team) => overheadOf(team).reduce((sum, { tokens }) => sum + tokens.input, 0);

describe("a model that no table knows", () => {
  const builder = (id, at, counts, session = SESSION) =>
    briefly(id, "builder", at, `Item: SHOP-${at}`, "Done.", {
      model: NEXT,
      effort: "xhigh",
      usage: usageOf(counts),
      session,
    });

  test("costs what the client says, and its trial is its next lower effort", async () => {
    const team = await teamOf(
      sessionFile([turn(0, [900, 40, 7000], NEXT), tally([1000, 5040, 57_000], { model: NEXT })]),
      builder("a1", 2, [100, 5000, 50_000]),
    );
    expect(totalCost(team)).toBeCloseTo(dollars([1000, 5040, 57_000], NEXT), 9);
    expect(team.launches.map(costSourceOf)).toEqual(["client", "client"]);
    expect(checkHealth(team).clientPricedModels).toEqual([NEXT]);
    expect(suggestTrials(team, NO_FILTER)).toMatchObject([
      {
        to: { model: NEXT, effort: "high" },
        saving: { share: expect.closeTo(1 - 1 / 1.66), indexFrom: "claude-opus-5-5" },
      },
    ]);
  });

  test("is priced in a running session, at the rates that the ended ones show", async () => {
    const ended = [
      [9000, 100, 100],
      [100, 9000, 100],
      [100, 100, 900_000],
    ].map((counts, index) =>
      sessionFile([turn(index * 10, counts, NEXT), tally(counts, { model: NEXT, since: index * 10 })], {
        session: SESSION.replace(/1$/, String(index + 5)),
      }),
    );
    const team = await teamOf(...ended, sessionFile(turn(50, [50, 3000, 400_000], NEXT)));
    expect(launchNamed(team, SESSION).cost / dollars([50, 3000, 400_000], NEXT)).toBeCloseTo(1, 3);
  });

  test("in fast mode costs what the client says, which tells nothing of its standard price", async () => {
    const team = await teamOf(
      sessionFile([turn(0, [1000, 100], NEXT, { speed: "fast" }), tally([1000, 100], { model: NEXT, cost: 0.06 })]),
      sessionFile(turn(9, [1000, 100], NEXT), { session: OTHER_SESSION }),
    );
    expect(team.launches.map(({ cost }) => cost)).toEqual([expect.closeTo(0.06, 9), null]);
  });

  test("stays unpriced where the client guessed", async () => {
    const team = await teamOf(
      sessionFile([turn(0, [1000, 100], NEXT), tally([1000, 100], { model: NEXT, hasUnknownModelCost: true })]),
    );
    expect(team).toMatchObject({ launches: [{ cost: null }], clientTotal: null });
  });
});

describe("what only the client counted", () => {
  test("is overhead with its searches, and with an unmeasured number of requests", async () => {
    const line = tally([1300, 120], { searches: 2 });
    const team = await teamOf(sessionFile([turn(0, [1000, 100]), line, line]));
    expect(overheadOf(team)).toMatchObject([{ model: OPUS, tokens: { input: 300, output: 20 }, requests: null }]);
    expect(totalCost(team)).toBeCloseTo(dollars([1300, 120]) + 0.02, 9);
  });

  test("is nothing where the responses come to more, and doctor has the distance", async () => {
    const team = await teamOf(sessionFile([turn(0, [1000, 100]), tally([500, 50])]));
    expect(overheadOf(team)).toEqual([]);
    expect(team.clientTotal.cost / team.clientTotal.clientCost).toBeCloseTo(2, 9);
  });

  test("is not all of it again where a gateway answers under another name", async () => {
    const team = await teamOf(sessionFile([turn(0, [1000, 100], "team-large"), tally([1010, 100])]));
    expect(overheadInput(team)).toBe(10);
  });

  const origin = turn(0, [1000, 100]);
  const resumed = sessionFile([
    origin,
    tally([1010, 100]),
    turn(60, [2000, 100]),
    tally([3030, 200]),
    turn(120, [4000, 100]),
  ]);
  const fork = (session, at, own, total) =>
    sessionFile(
      [
        { type: "queue-operation", timestamp: new Date(minute(at)).toISOString() },
        origin,
        turn(at, [own, 100]),
        tally([total, 200]),
      ],
      { session },
    );

  test("counts once through resumes, and outlasts a run that is still going", async () => {
    const team = await teamOf(resumed);
    expect(overheadInput(team)).toBe(30);
    expect(team.clientTotal.cost).toBeCloseTo(team.clientTotal.clientCost, 9);
  });

  test("stays on the day of its exit when the session is resumed", async () => {
    const [firstDay, later] = [[origin, tally([1010, 100], { searches: 1 })], 3 * 24 * 60];
    const spentBy = (team, period) => launchSpends(team, { ...NO_FILTER, period }).map(({ cost }) => cost);
    const day = { from: minute(-60), to: minute(60) };
    const before = await teamOf(sessionFile(firstDay));
    const after = await teamOf(
      sessionFile([...firstDay, turn(later, [2000, 100]), tally([3030, 200], { searches: 3 })]),
    );
    expect(spentBy(after, day)).toEqual(spentBy(before, day));
    expect(overheadOf(after)[0].usage).toMatchObject([
      { at: minute(1), tokens: { input: 10 }, searches: 1 },
      { at: minute(later + 1), tokens: { input: 20 }, searches: 2 },
    ]);
  });

  test("counts once through forks, which start from their origin and not from each other", async () => {
    const team = await teamOf(resumed, fork(OTHER_SESSION, 20, 500, 1515), fork(THIRD_SESSION, 40, 700, 1717));
    expect(overheadOf(team).map(({ sessionId, tokens }) => [sessionId, tokens.input])).toEqual([
      [SESSION, 30],
      [OTHER_SESSION, 5],
      [THIRD_SESSION, 7],
    ]);
  });

  test("is not booked to a fork whose origin has no total", async () => {
    expect(overheadOf(await teamOf(sessionFile(origin), fork(OTHER_SESSION, 20, 500, 1515)))).toEqual([]);
  });

  const [path] = Object.keys(resumed);
  test("is the same wherever the file is cut", () => expectSameWhereverCut("claude", resumed, path));
  test("survives odd fields", () => expectSoundWithOddFields("claude", resumed, path));
});
