import type { Filter, Item, Setting, Team } from "../../model";
import { groupBy, sumBy } from "../../util";
import { outcomeRows, type Row } from "../outcomes/rows";
import { hasEscape, type Measure, type Stint } from "../outcomes/stints";

export interface PassedEscape {
  item: Item;
  /** As the gate stated it with its PASS. */
  confidence: string | null;
}

export interface GateYield extends Setting {
  seat: string;
  /** The items on which it gave a verdict. */
  reviewed: number;
  blockingFindings: number | null;
  tokensPerBlocker: number | null;
  ledgerTokensPerBlocker: number | null;
  costPerBlocker: number | null;
  /** Filed on heads that no other gate sent back. Findings' text is not kept, so this is a lower bound. */
  soleBlockers: number | null;
  /** The merged items that it passed, and how many of them escaped. */
  passed: number;
  escapes: number | null;
  passedEscapes: PassedEscape[];
  /** The same two counts for each confidence that it stated. */
  confidence: { stated: string | null; passed: number; escapes: number }[];
}

const lastVerdictOf = ({ item, first }: Stint) => item.verdicts.findLast(({ launch }) => launch?.seat === first.seat);

/** Items that lack the measure, or a count of findings, are left out of both sides. */
function perBlocker(stints: Stint[], measure: Measure): number | null {
  const measured = stints.filter((stint) => stint[measure] !== null && stint.blockingFindings !== null);
  const blockers = sumBy(measured, (stint) => stint.blockingFindings ?? 0);
  return blockers ? sumBy(measured, (stint) => stint[measure] ?? 0) / blockers : null;
}

function countSoleBlockers({ item, first }: Stint): number {
  const alone = item.rounds.filter(({ verdicts }) => verdicts.every((fix) => fix.launch?.seat === first.seat));
  return sumBy(alone, ({ verdicts }) => sumBy(verdicts, (fix) => fix.blocking ?? 0));
}

function measureGate(row: Row): GateYield {
  const { seat, model, effort, blockingFindings, escapes, stints } = row;
  const passes = stints.flatMap((stint) => {
    const last = lastVerdictOf(stint);
    if (stint.item.status !== "merged" || last?.verdict !== "PASS") return [];
    return { item: stint.item, confidence: last.confidence, escaped: hasEscape(stint, "confirmed") };
  });
  return {
    seat,
    model,
    effort,
    reviewed: stints.filter(lastVerdictOf).length,
    blockingFindings,
    tokensPerBlocker: perBlocker(stints, "tokens"),
    ledgerTokensPerBlocker: perBlocker(stints, "ledgerTokens"),
    costPerBlocker: perBlocker(stints, "cost"),
    soleBlockers: blockingFindings === null ? null : sumBy(stints, countSoleBlockers),
    passed: passes.length,
    escapes,
    passedEscapes: passes.filter((pass) => pass.escaped).map(({ item, confidence }) => ({ item, confidence })),
    confidence: [...groupBy(passes, (pass) => pass.confidence)].map(([stated, alike]) => ({
      stated,
      passed: alike.length,
      escapes: alike.filter((pass) => pass.escaped).length,
    })),
  };
}

/** What each gate and setting found for what it spent. Items belong to settings as in the outcome rows. */
export const measureGates = (team: Team, filter: Filter): GateYield[] =>
  outcomeRows(team, filter)
    .filter((row) => row.role === "gate")
    .map(measureGate)
    .filter((gate) => gate.reviewed > 0);

/** "high 2 of 31": the escapes among its passes, for each confidence under which one got through. */
export const confidenceOf = ({ confidence }: GateYield): string | null =>
  confidence
    .filter(({ escapes }) => escapes > 0)
    .map(({ stated, passed, escapes }) => `${stated ?? "not stated"} ${escapes} of ${passed}`)
    .join(", ") || null;
