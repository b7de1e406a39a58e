import { formatSetting, plural } from "../../format";
import { isLower, isMeasured } from "../../models/rank";
import { rungAbove } from "../../routing/ladder";
import { tableRowFor } from "../../routing/table";
import type { Item, Launch, Team } from "../../team";
import { type Cause, type Finding, onItem } from "../finding";

const STAYED: Cause = {
  kind: "no-step-up",
  cause: "A builder's fix was sent back too, and the next attempt ran on no higher setting.",
  remedy: "After a fix fails, launch a new builder one rung up, with `Model reason: one step up after a failed round`.",
};

const startsOf = (launch: Launch) =>
  (launch.runs.length ? launch.runs : [launch]).map(({ order }) => ({ launch, order }));

/** The first round finds faults in the work. The second shows that the fix failed. */
export function noStepUp(team: Team, item: Item): Finding[] {
  const failedAt = item.rounds[1]?.verdicts[0]?.order;
  if (failedAt === undefined) return [];
  const builders = item.launches.filter((launch) => launch.role === "builder");
  const [first] = builders;
  const starts = builders.flatMap(startsOf).sort((a, b) => a.order - b.order);
  // A ledger writes nothing for a resume, so there a later head is all that shows another attempt.
  const isResumedUnseen = builders.at(-1)?.runCount === null && item.verdicts.at(-1)?.head !== item.rounds[1]?.head;
  const next = starts.find(({ order }) => order > failedAt)?.launch ?? (isResumedUnseen ? builders.at(-1) : undefined);
  if (!first || !next || !builders.every(isMeasured) || next.seat === "session") return [];
  if (next.model !== first.model ? !isLower(next, first) : isLower(first, next)) return [];
  const rung = rungAbove(tableRowFor(team, next, next.at), next);
  if (!rung) return [];
  const detail = `${plural(item.rounds.length, "fix round")} on ${formatSetting(next)}. One rung up is ${formatSetting(rung)}.`;
  return [onItem(item, builders, STAYED, detail)];
}
