import type { Finding, Item, Launch } from "../../../model";
import { familyOf, onItem } from "../../../model";
import { formatModel } from "../../../text/format";
import { unique } from "../../../util";

const identityOf = ({ framework, model }: Launch) => (framework.table?.familyWords && familyOf(model)?.name) || model;

const gatesThatMustDiffer = (item: Item) =>
  item.launches.filter(
    ({ role, framework, seat }) => role === "gate" && (framework.diversity?.seats?.includes(seat) ?? true),
  );

export function sameModelGates(item: Item): Finding[] {
  const gates = gatesThatMustDiffer(item);
  // A ledger shows a resumed gate only by its verdict.
  const lastReview = Math.max(
    item.verdicts.at(-1)?.order ?? 0,
    ...gates.map((gate) => gate.runs.at(-1)?.order ?? gate.order),
  );
  const builder = item.launches.findLast((launch) => launch.role === "builder" && launch.order <= lastReview);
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
