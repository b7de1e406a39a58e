// Each verdict once, whichever records hold it.

import { discardsVerdict } from "../../../adapters/frameworks/anti-hall/labels";
import type { Report, VerdictFact } from "../../model/facts";
import type { Item, Launch, LaunchRun, Verdict } from "../../model/team";
import { isSameHead } from "../../text/fields";
import { addTo, soleOf } from "../../util/collections";
import { isUnique } from "../launches/join";
import { itemInLedger, itemNamedBy, type Linking } from "./named-links";
import { withRepairLoop } from "./repair-loop";

/** An id that recurs is the one in the verdict's session, else the latest to have started, on no other item. */
function giverAmong(namesakes: Launch[], { agent = "", session, item, at = 0 }: VerdictFact): Launch | undefined {
  if (session && !isUnique(agent)) return namesakes.find(({ sessionId }) => (sessionId ?? session) === session);
  const isOnIt = (launch: Launch) => (itemInLedger(launch) ?? item).toLowerCase() === item.toLowerCase();
  return (
    soleOf(namesakes) ??
    namesakes.findLast((launch) => launch.order <= at && isOnIt(launch)) ??
    namesakes.findLast(({ order }) => order <= at)
  );
}

/** The ledger's verdicts, by the launch that gave each. */
export function attestedBy(facts: VerdictFact[], launches: Launch[]): Linking["attested"] {
  const byAgent = new Map<string | undefined, Launch[]>();
  for (const launch of launches) {
    for (const { fact } of launch.sightings) {
      if (fact.agent) addTo(byAgent, fact.agent, launch);
      if (fact.task) addTo(byAgent, fact.task, launch);
    }
  }
  const attested: Linking["attested"] = new Map();
  for (const fact of facts) {
    if (fact.via === "ledger") addTo(attested, giverAmong(byAgent.get(fact.agent) ?? [], fact), fact);
  }
  return attested;
}

function verdictOf(
  said: VerdictFact | Report,
  verdict: Verdict["verdict"],
  launch: Launch | undefined,
  run?: LaunchRun,
): Verdict {
  const fact = "via" in said ? said : undefined;
  return {
    verdict,
    seat: launch?.seat ?? fact?.seat ?? null,
    launch: launch ?? null,
    at: fact?.at ?? run?.end ?? run?.at ?? null,
    order: fact?.at ?? run?.endOrder ?? fact?.order ?? 0,
    head: said.head ?? null,
    pr: said.pr ?? null,
    blocking: said.blocking ?? null,
    confidence: said.confidence ?? null,
    foundIn: "via" in said ? said.via : (said.foundIn ?? "first-line"),
  };
}

/** A report of what the ledger has too only fills its gaps. */
function addReported(known: Verdict[], reported: Verdict, matched: Set<Verdict>): void {
  const same = known.find(
    (other) =>
      other.foundIn === "ledger" &&
      other.verdict === reported.verdict &&
      (other.launch ? other.launch === reported.launch : other.seat === reported.seat) &&
      (other.head && reported.head ? isSameHead(other.head, reported.head) : !matched.has(other)),
  );
  if (!same) return void known.push(reported);
  matched.add(same);
  same.launch ??= reported.launch;
  same.blocking ??= reported.blocking;
  same.confidence ??= reported.confidence;
}

/** A gate that says the same of the same head again has given one verdict, with the later count. */
function withoutRepeats(verdicts: Verdict[]): Verdict[] {
  const kept: Verdict[] = [];
  for (const given of verdicts) {
    const last = kept.findLast(({ launch, seat }) => launch === given.launch && seat === given.seat);
    if (last?.verdict === given.verdict && last.head && given.head && isSameHead(last.head, given.head)) {
      last.blocking = given.blocking ?? last.blocking;
    } else kept.push(given);
  }
  return kept;
}

/** Fills `verdicts`, oldest first, of every item of one project. */
export function assignVerdicts(launches: Launch[], { catalog, attested }: Linking): void {
  const isMoved = (launch: Launch | undefined) => launch?.linkedBy === "correction";
  const giverOf = new Map([...attested].flatMap(([launch, facts]) => facts.map((fact) => [fact, launch] as const)));
  const loops = new Map<Item, VerdictFact[]>();
  for (const fact of catalog.project.verdictFacts) {
    const launch = giverOf.get(fact);
    if (fact.via === "repair-loop") addTo(loops, catalog.item(fact.item), fact);
    else
      (isMoved(launch) ? launch?.item : catalog.item(fact.item))?.verdicts.push(verdictOf(fact, fact.verdict, launch));
  }
  const matched = new Set<Verdict>();
  for (const launch of launches) {
    for (const run of launch.role === "gate" ? launch.runs : []) {
      const { report } = run;
      if (!report?.verdict || discardsVerdict(launch, report)) continue;
      // A gate that is resumed can be given another item.
      const isOther =
        !isMoved(launch) && (run !== launch.runs[0] || attested.get(launch)?.some(({ item }) => item === report.item));
      const item = (isOther ? itemNamedBy(report, launch, catalog) : undefined) ?? launch.item;
      if (item) addReported(item.verdicts, verdictOf(report, report.verdict, launch, run), matched);
    }
  }
  for (const item of catalog.items) {
    const byOrder = (a: Verdict, b: Verdict) => a.order - b.order;
    const [verdicts, loop] = [withoutRepeats(item.verdicts.sort(byOrder)), loops.get(item)];
    item.verdicts = loop ? withRepairLoop(item, verdicts, loop).sort(byOrder) : verdicts;
  }
}
