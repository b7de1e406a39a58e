// A launch is cut wherever its work may pass to another item. Steps that follow one another on one item are a part.
import {
  type Config,
  findCuts,
  gapsIn,
  hasBuilt,
  isInSpans,
  type Launch,
  type LaunchRun,
  normaliseModel,
  noTokens,
  type Part,
  type PricedUsage,
  type RecordedLaunch,
  type SeatedLaunch,
  sumTokens,
  type Work,
} from "../../model";
import { sumCosts } from "../../pricing/price-list";
import { countUpTo, getOrCreate, groupBy, latest, onlyValue, sumBy } from "../../util";
import { settingThatRan } from "../launches/setting";
import type { Link } from "./named-links";

export interface Step {
  /** Zero for the first, which also holds whatever has no time. */
  readonly at: number;
  /** Its turn, by the position of the step that opens it. */
  readonly turn: number;
  readonly branch: string | undefined;
  readonly work: readonly Work[];
  readonly usage: readonly PricedUsage[];
  readonly runs: readonly LaunchRun[];
  /** The steps before it were left out of a share, or forgotten. */
  readonly followsGap?: boolean;
}

/** A fork's file opens with its origin's turns, which hold none of its own responses. */
export function ownWork({ work, usage, isSession }: RecordedLaunch): readonly Work[] {
  const firstResponse = usage[0]?.at;
  if (!isSession || !firstResponse) return work;
  const since = work.findLast(({ did, at = 0 }) => did === "prompt" && at <= firstResponse)?.at ?? 0;
  return work.filter(({ did, at = since }) => at >= since || did === "switch" || did === "gap");
}

/** Those in a gap only told the turn and the branch. Responses that another record kept of one still count. */
function withoutGaps(steps: Step[], work: readonly Work[]): Step[] {
  const gaps = gapsIn(work);
  if (!gaps.length) return steps;
  const kept: Step[] = [];
  const turns = new Map<number, number>();
  let followsGap = false;
  for (const step of steps) {
    const isLeftOut: boolean = isInSpans(gaps, step.at) || (followsGap && !step.work.length && !step.runs.length);
    if (step.usage.length || !isLeftOut) {
      kept.push({ ...step, turn: getOrCreate(turns, step.turn, () => kept.length), followsGap });
      followsGap = false;
    } else followsGap = true;
  }
  return kept.length ? kept : steps;
}

/** A subagent is cut only where it is resumed. */
export function cutIntoSteps(launch: RecordedLaunch): Step[] {
  const work = ownWork(launch);
  const cuts = launch.isSession ? findCuts(work) : launch.runs.slice(1).map(({ order }) => order);
  const byStep = <Value>(values: readonly Value[], timeOf: (value: Value) => number | undefined) =>
    groupBy(values, (value) => countUpTo(cuts, timeOf(value) ?? 0));
  const [works, usages] = [byStep(work, ({ at }) => at), byStep(launch.usage, ({ at }) => at)];
  const runs = launch.isSession ? byStep(launch.runs, ({ endOrder }) => endOrder) : undefined;
  const steps: Step[] = [];
  for (const [index, at] of [0, ...cuts].entries()) {
    const [own, before] = [works.get(index) ?? [], steps.at(-1)];
    steps.push({
      at,
      turn: before && !own.some(({ did }) => did === "prompt") ? before.turn : index,
      branch: (own.findLast(({ did }) => did === "switch") ?? before)?.branch,
      work: own,
      usage: usages.get(index) ?? [],
      runs: runs ? (runs.get(index) ?? []) : launch.runs.slice(index, index + 1),
    });
  }
  return withoutGaps(steps, work);
}

/** Bookkeeping between two turns, such as a change of branch, makes no part of its own. */
const isIdle = (step: Step) => !step.usage.length && !step.runs.length && !hasBuilt(step);

const isInferred = ({ by }: Link) => by === "branch" || by === "lines";

function narrow(launch: SeatedLaunch, steps: Step[], isLast: boolean, config: Config): SeatedLaunch {
  const [usage, work, runs] = [
    steps.flatMap((step) => step.usage),
    steps.flatMap((step) => step.work),
    steps.flatMap((step) => step.runs),
  ];
  const ends = [...usage, ...work, ...runs].map(({ at, end }) => end ?? at);
  const at = steps[0]?.at || launch.at;
  const isMeasured = launch.tokens !== null;
  return {
    ...launch,
    ...(usage.length > 0 && settingThatRan(usage, launch.sightings, (raw) => normaliseModel(raw, config.aliases))),
    at,
    end: isLast ? launch.end : ends.reduce<number | null>(latest, at),
    order: at ?? launch.order,
    usage,
    work,
    runs,
    runCount: launch.runCount === null ? null : runs.length,
    requests: isMeasured ? sumBy(usage, ({ requests }) => requests) : null,
    tokens: isMeasured ? (sumTokens(usage, ({ tokens }) => tokens) ?? noTokens()) : null,
    cost: launch.cost === null ? null : sumCosts(usage),
    // A ledger counts the whole launch, and names its first item.
    ledgerTokens: steps[0]?.at === 0 ? launch.ledgerTokens : null,
  };
}

/** `links` has an entry for each step. */
export function joinIntoParts(
  launch: SeatedLaunch,
  steps: Step[],
  links: (Link | undefined)[],
  config: Config,
): Part[] {
  const groups: { steps: Step[]; link: Link | undefined }[] = [];
  for (const [index, step] of steps.entries()) {
    const [last, link] = [groups.at(-1), links[index]];
    const isEmpty = last?.steps.every(isIdle);
    if (!last || step.followsGap || !(isEmpty || isIdle(step) || last.link?.item === link?.item))
      groups.push({ steps: [step], link });
    else {
      last.steps.push(step);
      if (isEmpty || (link?.by === "commit" && link.item === last.link?.item && isInferred(last.link)))
        last.link = link;
    }
  }
  const gaps = gapsIn(launch.work);
  return groups.map(({ steps: own, link }, index) => {
    const isLast = index === groups.length - 1 && !isInSpans(gaps, launch.end ?? 0);
    const part = groups.length > 1 || gaps.length ? narrow(launch, own, isLast, config) : launch;
    const builds = link?.item && launch.isSession && !launch.framework.seats?.sessionsOnlyDirect && hasBuilt(part);
    return {
      ...part,
      role: builds && launch.role === "other" ? "builder" : launch.role,
      itemId: link?.item?.id ?? null,
      linkedBy: link?.by ?? null,
      tier: part.work.find(({ brief }) => brief?.tier)?.brief?.tier ?? launch.brief.tier ?? null,
    };
  });
}

/** With the item of its parts, where they name only one. */
export function joinIntoLaunch(launch: SeatedLaunch, parts: readonly Part[]): Omit<Launch, "corrections"> {
  if (parts[0] && parts.length === 1) return { ...parts[0], parts };
  const linked = parts.filter(({ itemId }) => itemId !== null);
  const itemId = onlyValue(linked.map((part) => part.itemId)) ?? null;
  const role = parts.find((part) => part.role !== "other")?.role ?? launch.role;
  const linkedBy = itemId === null ? null : (linked[0]?.linkedBy ?? null);
  const [at, end] = [parts[0]?.at ?? launch.at, parts.at(-1)?.end ?? launch.end];
  return { ...launch, at, end, role, itemId, linkedBy, tier: (linked[0] ?? parts[0])?.tier ?? null, parts };
}
