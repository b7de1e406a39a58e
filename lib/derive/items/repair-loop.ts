// A repair loop records each review of an item, with no word of who gave it.
import type { LinkedItem, Verdict, VerdictFact } from "../../model";

/** A verdict while other records of it may still fill its gaps. */
export type DraftVerdict = { -readonly [Key in keyof Verdict]: Verdict[Key] };

/** The loop's times are in whole seconds. */
const SECOND = 999;

/** Each iteration is one head. A reviewer's run that ended since the one before gave that verdict. */
export function withRepairLoop(item: LinkedItem, reported: DraftVerdict[], loop: VerdictFact[]): Verdict[] {
  const ends = item.parts
    .filter((launch) => launch.role === "gate")
    .flatMap((launch) => launch.runs.map((run) => ({ launch, order: run.endOrder })))
    .sort((a, b) => a.order - b.order);
  const verdicts = [...reported];
  let from = Number.NEGATIVE_INFINITY;
  for (const [iteration, fact] of loop.entries()) {
    const to = fact.at === undefined ? from : fact.at + SECOND;
    const isSince = ({ order }: { order: number }) => order > from && order <= to;
    // With no times, the reports are taken in the loop's own order.
    const since = fact.at === undefined ? reported.slice(iteration, iteration + 1) : reported.filter(isSince);
    for (const verdict of since) verdict.iteration = iteration;
    const same = since.findLast(({ verdict }) => verdict === fact.verdict);
    const launch = since.length ? null : (ends.findLast(isSince)?.launch ?? null);
    if (same) same.blocking ??= fact.blocking ?? null;
    else {
      verdicts.push({
        verdict: fact.verdict,
        seat: launch?.seat ?? null,
        launch,
        at: fact.at ?? null,
        order: fact.at ?? Math.max(item.parts.at(-1)?.order ?? 0, verdicts.at(-1)?.order ?? 0) + 1,
        head: null,
        pr: null,
        blocking: fact.blocking ?? null,
        confidence: null,
        foundIn: fact.via,
        iteration,
      });
    }
    from = to;
  }
  return verdicts;
}
