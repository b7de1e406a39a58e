// Checks that compare the launches of one item.
import {
  type Cause,
  type Finding,
  familyOf,
  type Item,
  isLower,
  isMeasured,
  isSameSetting,
  onItem,
  onProject,
  type Part,
  type Round,
  type Setting,
  type Team,
} from "../../model";
import { formatModel, formatSetting, plural } from "../../text/format";
import { findFirst, groupBy, unique } from "../../util";
import { rungAbove } from "../routing/ladder";
import { findTableRow } from "../routing/table";
import { classNameOf } from "../rule/wording";
import { lowerEfforts } from "../trials/estimate";
import type { Route } from "./route";

const SKIPPED: Cause = {
  kind: "model-before-effort",
  cause: "A cheaper model was tried in a class where no lower effort of the table's model had been.",
  remedy: "Try the lower effort too: it is the smaller step, and keeps the model that the team knows.",
};

const isSameFamily = (a: Setting, b: Setting) => familyOf(a.model) === familyOf(b.model);

/** `all` is the whole history, so that a period cannot hide that the lower effort was tried. */
export function modelBeforeEffort(routes: Route[], all: Route[]): Finding[] {
  const isTrial = ({ row, chosen, standing }: Route) => standing === "explained" && isLower(chosen, row.setting);
  const onLowerEffort = all.filter(
    ({ launch, row }) => isLower(launch, row.setting) && isSameFamily(launch, row.setting),
  );
  const tried = new Set(onLowerEffort.map(({ row }) => row.classKey));
  const skipping = routes.filter((route) => isTrial(route) && !tried.has(route.row.classKey));
  return [...groupBy(skipping, ({ row }) => row.classKey).values()].flatMap((same) => {
    const [{ row, chosen, launch }] = same.slice(-1) as [Route];
    const [skipped] = lowerEfforts(row, row.setting);
    if (!skipped || isSameFamily(chosen, row.setting)) return [];
    const tries = `${plural(same.length, "launch", "launches")} on ${formatSetting(chosen)}`;
    const detail = `${classNameOf(row)}: ${tries}, and none on ${formatSetting(skipped)}.`;
    return { ...onProject(row.project, SKIPPED, detail), launches: same.map((route) => route.launch), at: launch.at };
  });
}

const STAYED: Cause = {
  kind: "no-step-up",
  cause: "A builder's fix was sent back too, and the next attempt ran on no higher setting.",
  remedy: "After a fix fails, launch a new builder one rung up, with `Model reason: one step up after a failed round`.",
};

const startsOf = (launch: Part) =>
  (launch.runs.length ? launch.runs : [launch]).map(({ order }) => ({ launch, order }));

/** The builder that tried again after this round, where it was no higher than the one whose work drew the round. */
function stayedAfter(item: Item, round: Round, starts: ReturnType<typeof startsOf>): Part | undefined {
  const failedAt = round.verdicts[0]?.order ?? 0;
  const failed = starts.findLast(({ order }) => order <= failedAt)?.launch;
  // A ledger writes nothing for a resume, so there a later head is all that shows another attempt.
  const isResumedUnseen = failed?.runCount === null && item.verdicts.at(-1)?.head !== round.head;
  const next = starts.find(({ order }) => order > failedAt)?.launch ?? (isResumedUnseen ? failed : undefined);
  if (!failed || !next || !isMeasured(next) || next.isSession) return undefined;
  return isSameSetting(next, failed) || isLower(next, failed) ? next : undefined;
}

/** The first round finds faults in the work. Each later one shows that a fix failed. */
export function noStepUp(team: Team, item: Item): Finding[] {
  if (item.rounds.length < 2) return [];
  const builders = item.parts.filter((launch) => launch.role === "builder");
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

const identityOf = ({ framework, model }: Part) => (framework.table?.familyWords && familyOf(model)?.name) || model;

const gatesThatMustDiffer = (item: Item) =>
  item.parts.filter(
    ({ role, framework, seat }) => role === "gate" && (framework.diversity?.seats?.includes(seat) ?? true),
  );

export function sameModelGates(item: Item): Finding[] {
  const gates = gatesThatMustDiffer(item);
  // A ledger shows a resumed gate only by its verdict.
  const lastReview = Math.max(
    item.verdicts.at(-1)?.order ?? 0,
    ...gates.map((gate) => gate.runs.at(-1)?.order ?? gate.order),
  );
  const builder = item.parts.findLast((launch) => launch.role === "builder" && launch.order <= lastReview);
  const hasUnknownReviewer = item.verdicts.some((verdict) => !verdict.launch);
  if (!gates.length || !builder?.model || hasUnknownReviewer) return [];
  if (gates.some((gate) => identityOf(gate) !== identityOf(builder))) return [];
  const cause = "The builder's work was reviewed only on its own model, which shares its blind spots.";
  const remedy = builder.framework.diversity?.remedy ?? "Run one of the gates on another model.";
  const seats = unique(gates.map((gate) => gate.seat)).join(", ");
  return [
    onItem(
      item,
      gates,
      { kind: "same-model-gates", cause, remedy },
      `Built on ${formatModel(builder.model)}, and reviewed on it by ${seats}.`,
    ),
  ];
}
