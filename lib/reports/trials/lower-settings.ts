import type { Setting, TableRow } from "../../model";
import { CURRENT_MODELS, detailsOf, effortRank, familyOf, floorBrokenBy, withModelId } from "../../model";

/** Below it an agent no longer plans its tool calls. */
const LOWEST_EFFORT = effortRank("low") ?? 0;

/** Only those that the model is known to accept, highest first. */
const effortsUpTo = (model: string | null, rank: number) =>
  (detailsOf(model)?.efforts ?? [])
    .filter((effort) => {
      const own = effortRank(effort) ?? -1;
      return own >= LOWEST_EFFORT && own <= rank;
    })
    .toReversed();

const aboveFloor = (row: TableRow, settings: Setting[]) => settings.filter((setting) => !floorBrokenBy(row, setting));

/** The same model's lower efforts, nearest first. */
export function lowerEfforts(row: TableRow, from: Setting): Setting[] {
  const { model, effort } = withModelId(from);
  const efforts = effortsUpTo(model, (effortRank(effort) ?? 0) - 1);
  return aboveFloor(
    row,
    efforts.map((lower) => ({ model, effort: lower })),
  );
}

/** The vendor's next cheaper family, at the same effort or the nearest below it. */
function cheaperModel(row: TableRow, from: Setting): Setting[] {
  const family = familyOf(from.model);
  const model = Object.values(CURRENT_MODELS).findLast((current) => {
    const other = familyOf(current);
    return family && other?.vendor === family.vendor && other.rank < family.rank && detailsOf(current);
  });
  if (!model) return [];
  const [effort = null] = from.effort ? effortsUpTo(model, effortRank(from.effort) ?? 0) : [];
  return aboveFloor(row, [{ model, effort }]);
}

/** What to try below a setting, in order: lower efforts before a cheaper model, and nothing below a floor. */
export const lowerSettings = (row: TableRow, from: Setting): Setting[] => [
  ...lowerEfforts(row, from),
  ...cheaperModel(row, from),
];
