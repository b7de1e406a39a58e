// Each verdict once, whichever records hold it.

import type {
  Launch,
  LaunchRun,
  LinkedItem,
  Part,
  Project,
  Report,
  ReviewedItem,
  Verdict,
  VerdictFact,
} from "../../model";
import { isSameHead } from "../../text/fields";
import { addTo, getOrCreate, groupBy } from "../../util";
import { withPullRequest } from "./branches";
import type { Linked } from "./links";
import { type DraftVerdict, withRepairLoop } from "./repair-loop";

function toVerdict(
  said: VerdictFact | Report,
  verdict: Verdict["verdict"],
  launch: Part | undefined,
  run?: LaunchRun,
): DraftVerdict {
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
function addReported(known: DraftVerdict[], reported: DraftVerdict, matched: Set<Verdict>): void {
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
function withoutRepeats(verdicts: DraftVerdict[]): DraftVerdict[] {
  const kept: DraftVerdict[] = [];
  for (const given of verdicts) {
    const last = kept.findLast(({ launch, seat }) => launch === given.launch && seat === given.seat);
    if (last?.verdict === given.verdict && last.head && given.head && isSameHead(last.head, given.head)) {
      last.blocking = given.blocking ?? last.blocking;
    } else kept.push(given);
  }
  return kept;
}

/** A word of one framework's dialect is no verdict elsewhere. */
const isDiscarded = (launch: Part, report: Report) =>
  (report.dialect !== undefined && report.dialect !== launch.framework.name) ||
  launch.framework.links?.discardsVerdict?.(launch, report);

const isCorrected = (launch: Part | undefined) => launch?.linkedBy === "correction";
const byOrder = (a: Verdict, b: Verdict) => a.order - b.order;

/** The project's items with their verdicts. An item that has no record, launch or verdict is left out. */
export function addVerdicts(project: Project, { launches, items, attested }: Linked): ReviewedItem[] {
  const byId = new Map(items.map((item) => [item.id.toLowerCase(), item]));
  const itemWithId = (id: string | null | undefined) => (id ? byId.get(id.toLowerCase()) : undefined);
  const byKey = new Map<string | undefined, Launch>(launches.map((launch) => [launch.key, launch]));
  const findGiver = (key: string | undefined, { item }: VerdictFact) => {
    const parts = byKey.get(key)?.parts;
    return parts?.find(({ itemId }) => itemId?.toLowerCase() === item.toLowerCase()) ?? parts?.[0];
  };
  const givers = new Map(
    [...attested].flatMap(([key, facts]) => facts.map((fact) => [fact, findGiver(key, fact)] as const)),
  );
  const given = new Map<LinkedItem | undefined, DraftVerdict[]>();
  for (const fact of project.verdictFacts.filter(({ via }) => via === "ledger")) {
    const launch = givers.get(fact);
    addTo(given, itemWithId(isCorrected(launch) ? launch?.itemId : fact.item), toVerdict(fact, fact.verdict, launch));
  }

  /** A ledger may show that a gate's first report was on another item than its brief's. */
  function findReviewedItem(part: Part, { item: id }: Report): LinkedItem | undefined {
    const isAttested = !isCorrected(part) && attested.get(part.key)?.some(({ item }) => item === id);
    return itemWithId(isAttested ? id : part.itemId);
  }
  const matched = new Set<Verdict>();
  for (const launch of launches.flatMap(({ parts }) => parts).filter(({ role }) => role === "gate")) {
    for (const run of launch.runs) {
      const { report } = run;
      if (!report?.verdict || isDiscarded(launch, report)) continue;
      const item = findReviewedItem(launch, report);
      const known = getOrCreate(given, item, () => []);
      if (item) addReported(known, toVerdict(report, report.verdict, launch, run), matched);
    }
  }

  const inLoops = project.verdictFacts.filter(({ via }) => via === "repair-loop");
  const loops = groupBy(inLoops, (fact) => itemWithId(fact.item));
  return [...byId.values()].flatMap((item) => {
    const [reported, loop] = [withoutRepeats(given.get(item)?.sort(byOrder) ?? []), loops.get(item)];
    const verdicts = loop ? withRepairLoop(item, reported, loop).sort(byOrder) : reported;
    const prs = verdicts.flatMap(({ pr }) => pr ?? []).reduce(withPullRequest, item.prs);
    return item.facts.length + item.parts.length + verdicts.length ? { ...item, prs, verdicts } : [];
  });
}
