// How far the figures can be trusted, and the one step that would improve each gap.

import { type ClientTotal, isLinked, isMeasured, isSubagent, itemNamed, NO_FILTER, type Team } from "../model";
import { dayOf, groupBy, isPresent, maxBy, sumBy } from "../util";
import { isDelegating, type Share, shareOutCost, stepToItems } from "./outcomes/linkage";
import { unreadRuns } from "./outcomes/unread";
import { clientPricedModels, clientPriceNotes, stepToPrice } from "./pricing-health";
import { unknownModelWarnings } from "./unknown-models";

export interface Coverage {
  key: "unlinked" | "unmeasured" | "no-setting" | "unpriced" | "lower-bound" | "unread" | "unreviewed" | "unchecked";
  /** What is counted, such as "Subagents linked to no item". */
  label: string;
  count: number;
  of: number;
  /** Code is in backticks. */
  step: string;
}

export interface Health {
  /** Where the money went. */
  spending: Share[];
  /** Only those that have something to be a share of. */
  coverage: Coverage[];
  /** Whole sentences on records that are missing or could not be read. */
  warnings: string[];
  /** Null where no session has a total of the client's. */
  clientTotal: ClientTotal | null;
  clientPricedModels: string[];
  skippedLines: number;
  problems: { path: string; line: number | null; reason: string }[];
}

function countLacking<Value>(
  values: readonly Value[],
  lacks: (value: Value) => boolean,
): Pick<Coverage, "count" | "of"> {
  return { count: sumBy(values, (value) => Number(lacks(value))), of: values.length };
}

function measureCoverage(team: Team): Coverage[] {
  const { launches, items } = team;
  const subagents = launches.filter(isSubagent);
  const gates = team.parts.filter(({ role }) => role === "gate");
  const metered = launches.filter(({ tokens }) => tokens);
  const merged = items.filter(({ status }) => status === "merged");
  const reasons = groupBy(merged.map(({ unchecked }) => unchecked).filter(isPresent), (reason) => reason);
  const all: Coverage[] = [
    {
      key: "unlinked",
      label: "Subagents linked to no item",
      ...countLacking(subagents, (launch) => !isLinked(launch)),
      step: stepToItems(team),
    },
    {
      key: "unmeasured",
      label: "Launches with unmeasured tokens",
      ...countLacking(launches, ({ tokens }) => !tokens),
      step: "Tokens are only in transcripts. Run Seatwise where the agents ran, and bring its facts here with `seatwise share`.",
    },
    {
      key: "no-setting",
      label: "Subagents with no known model or effort",
      ...countLacking(subagents, (launch) => !isMeasured(launch)),
      step: "Name a model and an effort for each seat, and install the recorder that `seatwise hook-settings` prints.",
    },
    {
      key: "unpriced",
      label: "Launches with no price",
      ...countLacking(metered, ({ cost }) => cost === null),
      step: stepToPrice(team),
    },
    {
      key: "lower-bound",
      label: "Launches whose output is a lower bound",
      ...countLacking(metered, ({ outputIsLowerBound }) => outputIsLowerBound),
      step: "Update the agent's client: newer ones record final counts and compactions.",
    },
    {
      key: "unread",
      label: "Gates' reports that could not be read",
      count: sumBy(gates, (gate) => unreadRuns(gate, itemNamed(team, gate.project, gate.itemId)).length),
      of: sumBy(gates, ({ runs }) => runs.filter(({ report }) => report?.verdict || report?.unread).length),
      step: "Have each reviewer end with `Verdict: PASS` or `Verdict: FIX`, or give its own words under `[verdicts]` in the config file.",
    },
    {
      key: "unreviewed",
      label: "Finished items whose fix rounds are unmeasured",
      ...countLacking(
        items.filter(({ status }) => status !== "open"),
        ({ fixRounds }) => fixRounds === null,
      ),
      step:
        launches.some(({ role }) => role === "gate") || isDelegating(team)
          ? "Have each reviewer end with `Verdict: PASS` or `Verdict: FIX`."
          : "Rounds show where both an item's transcript and its commits were read. Keep a full clone, and fetch it.",
    },
    {
      key: "unchecked",
      label: "Merged items whose escapes are unmeasured",
      ...countLacking(merged, ({ unchecked }) => unchecked !== null),
      step: maxBy(reasons, ([, same]) => same.length)?.[0] ?? "Keep a full clone, and fetch it.",
    },
  ];
  return all.filter(({ of }) => of > 0);
}

/** Days whose transcripts the host may have deleted before they were read. */
export function gapWarnings({ roots, config }: Team): string[] {
  return roots.flatMap(({ path, gaps }) =>
    gaps.map(
      ({ from, to }) =>
        `Transcripts from ${dayOf(from, config.zone)} to ${dayOf(to, config.zone)} in ${path} may have been deleted unread. ` +
        "Run Seatwise more often, or raise `cleanupPeriodDays` in Claude Code's settings.",
    ),
  );
}

export function checkHealth(team: Team): Health {
  const unreadable = team.roots.flatMap((root) => root.unreadable);
  return {
    spending: shareOutCost(team, NO_FILTER),
    coverage: measureCoverage(team),
    warnings: [
      ...gapWarnings(team),
      ...unknownModelWarnings(team),
      ...clientPriceNotes(team),
      ...unreadable.map(({ path, code }) => `The folder ${path} could not be read (${code}).`),
    ],
    clientTotal: team.clientTotal,
    clientPricedModels: clientPricedModels(team),
    skippedLines: sumBy(team.sources, (source) => source.skippedLines),
    problems: team.sources.flatMap(({ path, problems }) => problems.map((problem) => ({ path, ...problem }))),
  };
}
