// What the same work would cost on another setting. Never evidence: that setting would not use the same tokens, and
// its work might take more rounds.
import {
  detailsOf,
  effortRank,
  effortsOf,
  familyOf,
  floorBrokenBy,
  indexedVersionOf,
  launchCount,
  noTokens,
  type Part,
  type PriceList,
  type Setting,
  type TableRow,
  type Usage,
  withModelId,
} from "../../model";
import { priceUsage } from "../../pricing/price-list";
import { isPresent, sumBy } from "../../util";

/** Below it an agent no longer plans its tool calls. */
const LOWEST_EFFORT = effortRank("low") ?? 0;

/** Only those that the model or its family is known to accept, highest first. */
const effortsUpTo = (model: string | null, rank: number) =>
  (effortsOf(model) ?? [])
    .filter((effort) => {
      const own = effortRank(effort) ?? -1;
      return own >= LOWEST_EFFORT && own <= rank;
    })
    .toReversed();

const aboveFloor = (row: TableRow, settings: Setting[]) => settings.filter((setting) => !floorBrokenBy(row, setting));

/** The same model's lower efforts, nearest first. */
export function lowerEfforts(row: TableRow, from: Setting): Setting[] {
  const { model, effort } = withModelId(from, row.project);
  const efforts = effortsUpTo(model, (effortRank(effort) ?? 0) - 1);
  return aboveFloor(
    row,
    efforts.map((lower) => ({ model, effort: lower })),
  );
}

/** The vendor's next cheaper family, at the same effort or the nearest below it. */
function cheaperModel(row: TableRow, from: Setting): Setting[] {
  const family = familyOf(from.model);
  const model = Object.values(row.project.currentModels).findLast((current) => {
    const other = familyOf(current);
    return family && other?.vendor === family.vendor && other.rank < family.rank && effortsOf(current);
  });
  // An effort with no rank has no counterpart on another model.
  if (!model || (from.effort && effortRank(from.effort) === null)) return [];
  const [effort = null] = from.effort ? effortsUpTo(model, effortRank(from.effort) ?? 0) : [];
  return aboveFloor(row, [{ model, effort }]);
}

/** What to try below a setting, in order: lower efforts before a cheaper model, and nothing below a floor. */
export const lowerSettings = (row: TableRow, from: Setting): Setting[] => [
  ...lowerEfforts(row, from),
  ...cheaperModel(row, from),
];

export interface SavingEstimate {
  /** Dollars at list price. */
  perLaunch: number;
  /** Its part of what the launches cost. */
  share: number;
  /** How many launches it rests on, and which of their counts. */
  launches: number;
  from: "tokens" | "ledgerTokens";
  /** The earlier version whose cost index stood in for the model's own. */
  indexFrom: string | null;
}

/** The ledger counts no cache, and nearly all the rest is output. */
function ledgerUsage({ ledgerTokens, at, model }: Part): Usage[] {
  if (ledgerTokens === null) return [];
  const producer = { actor: "", kind: "response", model, effort: null } as const;
  const tokens = { ...noTokens(), output: ledgerTokens };
  return [
    { producer, at: at ?? 0, end: at ?? 0, tokens, requests: 1, firstContext: 0, peakContext: 0, unfinished: false },
  ];
}

/** An advisor runs on its own model, whichever the seat has. */
const ownUsage = (launch: Part): Usage[] => launch.usage.filter(({ producer }) => producer.kind !== "advisor");

function pricedAt(usage: Usage[], model: string | null, prices: PriceList): number | null {
  const costs = usage.map((one) => priceUsage(one, model, prices));
  return costs.every(isPresent) ? sumBy(costs, (cost) => cost) : null;
}

/** By the cost index, which holds within one model: so the effort changes first, and the model after it. */
function effortFactor(from: Setting, to: Setting): number | null {
  if (to.effort === null || to.effort === from.effort) return 1;
  const index = detailsOf(indexedVersionOf(from.model))?.costIndex;
  const [before, after] = [index?.[from.effort ?? ""], index?.[to.effort]];
  return before && after ? after / before : null;
}

/** `launches` ran on `from`. Null where they have no counts, or a price or the index is lacking. */
export function estimateSaving(launches: Part[], from: Setting, to: Setting, prices: PriceList): SavingEstimate | null {
  const measure = launches.some((launch) => launch.usage.length) ? "tokens" : "ledgerTokens";
  const usageOf = measure === "tokens" ? ownUsage : ledgerUsage;
  const counted = launchCount(launches.filter((launch) => usageOf(launch).length));
  const usage = launches.flatMap(usageOf);
  const [cost, repriced] = [pricedAt(usage, from.model, prices), pricedAt(usage, to.model, prices)];
  const factor = effortFactor(from, to);
  if (!cost || repriced === null || factor === null) return null;
  const saved = cost - repriced * factor;
  const indexed = indexedVersionOf(from.model);
  const indexFrom = factor !== 1 && indexed !== from.model ? indexed : null;
  return { perLaunch: saved / counted, share: saved / cost, launches: counted, from: measure, indexFrom };
}
