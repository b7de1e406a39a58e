import { type Filter, NO_FILTER } from "../../model/filter";
import { withModelId } from "../../model/settings/catalog";
import { isLower } from "../../model/settings/rank";
import { isSameSetting, settingKey, settingOf } from "../../model/settings/setting";
import type { Team } from "../../model/team";
import { groupBy, isPresent } from "../../util/collections";
import { shortHashOf } from "../../util/hash";
import { baselineOf, stintsOnTable } from "./baseline";
import { onePerClass } from "./choice";
import { type SeatClass, seatClasses, windowOf } from "./classes";
import type { Terms } from "./counting";
import type { Proposal } from "./proposal";
import type { Status } from "./rule";
import { type Step, stepDown, stepUp } from "./steps";
import { touchesOf } from "./touches";

/** Nearest to a change first. */
const STATUSES: Status[] = ["ready", "review", "unmeasured", "collecting", "no-saving", "blocked"];

function stepsOf(seatClass: SeatClass, terms: Terms): Step[] {
  const { row, stints } = seatClass;
  const onTable = stintsOnTable(seatClass, terms);
  const baseline = baselineOf(onTable);
  const named = row.standIn ?? row.setting;
  // Where the row names no effort, nothing of its family is lower than it. The most used effort then stands in.
  const usual = { ...named, effort: named.effort ?? baseline?.setting.effort ?? null };
  const down = [...groupBy(stints, ({ first }) => settingKey(first)).values()].map((same) => {
    const to = same[0] && settingOf(same[0].first);
    const from = to && [named, usual].find((setting) => isLower(to, setting));
    return to && from && stepDown({ from, to }, same, seatClass, baseline, terms);
  });
  return [baseline && stepUp(onTable, seatClass, baseline, terms), ...down].filter(isPresent);
}

/** Every step up, and every lower setting that was tried, with its status. */
export function proposalsOf(team: Team, filter: Filter): Proposal[] {
  const { rule } = team.config;
  const window = windowOf(team, filter);
  const terms = { rule, window, now: Math.min(window.to, windowOf(team, NO_FILTER).to) };
  const proposals = seatClasses(team, filter, window).flatMap((seatClass) => {
    const { row, latestRow } = seatClass;
    return stepsOf(seatClass, terms).map(
      (step): Proposal => ({
        id: shortHashOf(`${row.classKey}\n${step.direction} ${settingKey(step.to)}`),
        project: row.project,
        seat: row.seat,
        tier: row.tier,
        row,
        ...step,
        from: row.table.familyWords ? withModelId(step.from) : step.from,
        isChosen: false,
        isSuperseded: !isSameSetting(row.setting, latestRow.setting),
        rule,
        window,
        zone: filter.zone,
        touches: touchesOf(team, seatClass, step.to),
      }),
    );
  });
  for (const chosen of onePerClass(proposals)) chosen.isChosen = true;
  const progress = ({ status, counted }: Proposal) => (status === "collecting" ? counted.length : 0);
  return proposals.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || progress(b) - progress(a));
}
