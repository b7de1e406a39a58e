import {
  effortRank,
  effortsOf,
  FAMILIES,
  familyOf,
  isLower,
  type Project,
  type Setting,
  type TableRow,
  withModelId,
} from "../../model";

const USUAL_EFFORTS = ["low", "medium", "high", "xhigh", "max"];

const higherEffort = (a: string | null, b: string | null) => ((effortRank(a) ?? -1) > (effortRank(b) ?? -1) ? a : b);

function nextEffortOrFamily({ model, effort }: Setting, { currentModels }: Project): Setting | undefined {
  if (effort && effortRank(effort) === null) return undefined;
  // With no effort on record, any effort might be a step down.
  const next = effort && (effortsOf(model) ?? USUAL_EFFORTS).find((one) => higherEffort(one, effort) !== effort);
  if (next) return { model, effort: next };
  const family = familyOf(model);
  if (!family) return undefined;
  if (family.vendor === "anthropic") return { model: FAMILIES.anthropic[family.rank + 1] ?? null, effort };
  // These cannot be launched by a family word.
  return { model: currentModels[FAMILIES.openai[family.rank + 1] ?? ""] ?? null, effort };
}

/** One rung above a measured setting, never at a lower effort. Undefined at the top. */
export function rungAbove(row: TableRow, setting: Setting): Setting | undefined {
  const rung = row.table.familyWords
    ? row.table.familyWords
        .ladder(row.host)
        .map(({ model, effort }) => withModelId({ model, effort: higherEffort(effort, setting.effort) }, row.project))
        .find((one) => isLower(setting, one))
    : nextEffortOrFamily(setting, row.project);
  return rung?.model ? rung : undefined;
}
