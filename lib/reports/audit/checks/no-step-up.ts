import type { Cause, Finding, Item, Launch, Round, Team } from "../../../model";
import { isLower, isMeasured, isSameSetting, onItem } from "../../../model";
import { formatSetting, plural } from "../../../text/format";
import { findFirst } from "../../../util";
import { rungAbove } from "../../routing/ladder";
import { findTableRow } from "../../routing/table";

const STAYED: Cause = {
  kind: "no-step-up",
  cause: "A builder's fix was sent back too, and the next attempt ran on no higher setting.",
  remedy: "After a fix fails, launch a new builder one rung up, with `Model reason: one step up after a failed round`.",
};

const startsOf = (launch: Launch) =>
  (launch.runs.length ? launch.runs : [launch]).map(({ order }) => ({ launch, order }));

/** The builder that tried again after this round, where it was no higher than the one whose work drew the round. */
function stayedAfter(item: Item, round: Round, starts: ReturnType<typeof startsOf>): Launch | undefined {
  const failedAt = round.verdicts[0]?.order ?? 0;
  const failed = starts.findLast(({ order }) => order <= failedAt)?.launch;
  // A ledger writes nothing for a resume, so there a later head is all that shows another attempt.
  const isResumedUnseen = failed?.runCount === null && item.verdicts.at(-1)?.head !== round.head;
  const next = starts.find(({ order }) => order > failedAt)?.launch ?? (isResumedUnseen ? failed : undefined);
  if (!failed || !next || !isMeasured(next) || next.seat === "session") return undefined;
  return isSameSetting(next, failed) || isLower(next, failed) ? next : undefined;
}

/** The first round finds faults in the work. Each later one shows that a fix failed. */
export function noStepUp(team: Team, item: Item): Finding[] {
  if (item.rounds.length < 2) return [];
  const builders = item.launches.filter((launch) => launch.role === "builder");
  const starts = builders.flatMap(startsOf).sort((a, b) => a.order - b.order);
  const stayed = findFirst(item.rounds.slice(1), (round) => stayedAfter(item, round, starts));
  const rung = stayed && rungAbove(findTableRow(team, stayed, stayed.at), stayed);
  if (!rung) return [];
  const rounds = plural(item.rounds.length, "fix round");
  return [
    onItem(
      item,
      builders,
      STAYED,
      `${rounds}. It stayed on ${formatSetting(stayed)}; one rung up is ${formatSetting(rung)}.`,
    ),
  ];
}
