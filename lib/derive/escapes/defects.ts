// One defect is one escape, under its strongest kind, with the steward's word on it.

import type { Escape, EscapeKind, Ruling, SettledItem } from "../../model";
import { findFirst, maxBy, unique } from "../../util";
import { laterItemEvidence, type Sign } from "./sign";

const CONFIRMED: EscapeKind[] = ["revert", "late-fix", "named-fix", "recorded"];
const STRONGEST_FIRST: EscapeKind[] = [...CONFIRMED, "same-lines", "follow-up", "unresolved-fix"];

/** The rulings that no undo took back. An undo takes back the word on an escape or, where there is none, its record. */
function standingRulings({ decisions }: SettledItem): Ruling[] {
  const [records, words] = [new Map<string, Ruling>(), new Map<string, Ruling>()];
  for (const decision of decisions) {
    if (decision.kind !== "ruling") continue;
    const hadWord = words.delete(decision.escape);
    if (decision.action === "record") records.set(decision.escape, decision);
    else if (decision.action !== "undo") words.set(decision.escape, decision);
    else if (!hadWord) records.delete(decision.escape);
  }
  return [...records.values(), ...words.values()];
}

function recorded(ruling: Ruling, items: readonly SettledItem[]): Sign {
  const laterItem = ruling.causedFix
    ? items.find(({ id }) => id.toLowerCase() === ruling.causedFix?.toLowerCase())
    : undefined;
  return {
    kind: "recorded",
    ids: [ruling.escape, ...(laterItem ? laterItemEvidence(laterItem) : [])],
    at: ruling.at,
    laterItemId: laterItem?.id,
    summary: ruling.causedFix
      ? `The steward recorded it as the cause of ${ruling.causedFix}.`
      : "The steward recorded it.",
  };
}

function groupByDefect(signs: Sign[]): Sign[][] {
  let defects: Sign[][] = [];
  for (const sign of signs) {
    const same = defects.filter((defect) => defect.some(({ ids }) => ids.some((id) => sign.ids.includes(id))));
    defects = [...defects.filter((defect) => !same.includes(defect)), [...same.flat(), sign]];
  }
  return defects;
}

/** Dismissing a suspicion says nothing of proof that came later, as when the follow-up lands as a revert. */
const isOvertaken = ({ action, escapeKind, at }: Ruling, defect: Sign[]) =>
  action === "dismiss" &&
  !CONFIRMED.includes(escapeKind) &&
  defect.some((sign) => CONFIRMED.includes(sign.kind) && (sign.at ?? 0) > at);

function judgeDefect(defect: Sign[], rulings: Ruling[]): Escape[] {
  const strongest = maxBy(defect, ({ kind }) => -STRONGEST_FIRST.indexOf(kind));
  if (!strongest) return [];
  const { ids, ...evidence } = strongest;
  const allIds = unique(defect.flatMap((sign) => sign.ids));
  const latest = maxBy(
    rulings.filter((one) => allIds.includes(one.escape)),
    ({ at }) => at,
  );
  const ruling = latest && !isOvertaken(latest, defect) ? latest : undefined;
  const isConfirmed = ruling !== undefined || CONFIRMED.includes(evidence.kind);
  return [
    {
      ...evidence,
      id: ids[0],
      status: ruling?.action === "dismiss" ? "dismissed" : isConfirmed ? "confirmed" : "suspected",
      commit: evidence.commit ?? defect.find(({ commit }) => commit)?.commit,
      laterItemId: findFirst(defect, ({ laterItemId }) => laterItemId),
      sharedLines: defect.find(({ sharedLines }) => sharedLines)?.sharedLines,
      ruling,
    },
  ];
}

/** Oldest first. `items` are all those of its project. */
export function judgeSigns(item: SettledItem, found: Sign[], items: readonly SettledItem[]): Escape[] {
  const rulings = standingRulings(item);
  const signs = [...found, ...rulings.filter(({ action }) => action === "record").map((one) => recorded(one, items))];
  for (const kept of item.decisions) {
    if (kept.kind !== "keep" || signs.some(({ ids }) => ids.includes(kept.escape))) continue;
    signs.push({ kind: kept.escapeKind, ids: [kept.escape], at: kept.shownAt, summary: kept.reason });
  }
  // What the steward confirmed stays an escape when its evidence goes, as with a clone that is no longer read.
  for (const { action, escape: id, escapeKind: kind, at } of rulings) {
    if (action !== "confirm" || signs.some(({ ids }) => ids.includes(id))) continue;
    signs.push({
      kind,
      ids: [id],
      at,
      summary: "The steward confirmed it. The records no longer show its evidence.",
    });
  }
  return groupByDefect(signs)
    .flatMap((defect) => judgeDefect(defect, rulings))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
