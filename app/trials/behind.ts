// The items and launches behind a trial's figures, for the lists that those lead to.
import { ARMS, type Part } from "../../lib/model";
import type { Contribution } from "../../lib/reports/outcomes/outcomes";
import { isReviewed } from "../../lib/reports/trials/arms";
import { judgeTrial } from "../../lib/reports/trials/result";
import type { View } from "../components/view";

function armsAskedFor({ team, query }: View) {
  const trial = team.trials.find(({ id }) => id === query.trial);
  const result = trial && judgeTrial(team, trial);
  const names = ARMS.filter((arm) => !query.arm || arm === query.arm);
  return result ? names.map((arm) => ({ ...result.arms[arm], counted: result.counted[arm] })) : [];
}

export const trialItems = (view: View): Contribution[] =>
  armsAskedFor(view).flatMap(({ items, priced, counted }) => {
    const { only } = view.query;
    if (only === "priced") return priced.flatMap((unit) => unit.items);
    if (only === "counted") return items.filter(({ item }) => counted.includes(item));
    return only === "reviewed" ? items.filter(isReviewed) : items;
  });

export const trialParts = (view: View): Part[] =>
  armsAskedFor(view).flatMap(({ launches, strays, priced }) => {
    const { only } = view.query;
    if (only === "unlinked") return priced.flatMap((unit) => unit.unlinked);
    return (only === "strays" ? strays : launches).flatMap(({ parts }) => parts);
  });

const ONLY: Record<string, string> = {
  priced: "fully priced",
  counted: "counted by the rule",
  reviewed: "finished and reviewed",
  unlinked: "on none of its items",
  strays: "not as assigned",
};

export const trialNarrowing = ({ query: { trial, arm, only = "" } }: View): string =>
  [`Trial ${trial}`, arm && `${arm} arm`, Object.hasOwn(ONLY, only) && ONLY[only]].filter(Boolean).join(", ");
