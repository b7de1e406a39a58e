import {
  type Brief,
  type Config,
  type Host,
  type LaunchRun,
  normaliseEffort,
  noTokens,
  type PricedUsage,
  type RecordedLaunch,
  type Run,
  type Sighting,
  sumTokens,
} from "../../model";
import { sumCosts } from "../../pricing/price-list";
import { earliest, findFirst, groupBy, latest, maxBy, sumBy } from "../../util";
import { hookRuns } from "./hook-runs";
import { type JoinedLaunch, launchKey } from "./join";
import { nameSeat } from "./seat";
import { type ModelNamer, modelNamer, settingThatRan } from "./setting";

/** One for each id that it had. Of two copies of a transcript, the one that goes on longest. */
function ownTranscripts(facts: Sighting[]): Sighting[] {
  const transcripts = facts.filter((fact) => fact.via === "transcript");
  if (transcripts.length < 2) return transcripts;
  const copies = groupBy(transcripts, (fact) => fact.agent).values();
  return [...copies].flatMap((same) => maxBy(same, (fact) => (fact.end ?? 0) + (fact.runs?.length ?? 0)) ?? []);
}

function timedRun({ at, end, report }: Run): LaunchRun {
  const order = at ?? end ?? 0;
  return { at: at ?? null, end: end ?? null, order, endOrder: end ?? order, report };
}

/** From its transcripts, else from hooks. A ledger or a call alone cannot tell. */
function findRuns(transcripts: Sighting[], facts: Sighting[]): { count: number | null; runs: LaunchRun[] } {
  const runs = transcripts.flatMap((fact) => fact.runs?.map(timedRun) ?? []);
  return runs.length ? { count: runs.length, runs } : hookRuns(facts);
}

/** Only a session that was started as an agent has any. Those that a fork has copied end before its own responses. */
function sessionRuns(transcripts: Sighting[], [first]: PricedUsage[]): ReturnType<typeof findRuns> {
  const all = transcripts.flatMap((fact) => fact.runs?.map(timedRun) ?? []);
  const runs = all.filter(({ endOrder }) => first && endOrder >= first.at);
  // After the first prompt a person is talking to it, and an answer that opens with "Yes" is no verdict.
  const isTalk = ({ report }: LaunchRun, index: number) =>
    index > 0 && (report?.unread || report?.foundIn === "first-line");
  return {
    count: runs.length || null,
    runs: runs.map((run, index) => (isTalk(run, index) ? { ...run, report: undefined } : run)),
  };
}

const isTeammatesCall = ({ via, teammate }: Sighting) => via === "call" && teammate !== undefined;

/** The call's prompt, else the agent's first line. A ledger holds no brief, only what it took from one. */
function chooseBrief(facts: Sighting[]): Brief {
  const briefed = facts.filter((fact) => fact.brief && fact.via !== "ledger");
  return (briefed.find((fact) => fact.via === "call") ?? briefed[0])?.brief ?? {};
}

function sumSpending(usage: PricedUsage[], transcripts: Sighting[]) {
  if (!usage.length && transcripts.every((fact) => fact.unmetered)) {
    return { requests: null, tokens: null, cost: null, outputIsLowerBound: false };
  }
  const compactions = sumBy(usage, (one) => (one.producer.kind === "compaction" ? one.requests : 0));
  return {
    requests: usage[0]?.producer.kind === "unlisted" ? null : sumBy(usage, (one) => one.requests),
    tokens: sumTokens(usage, (one) => one.tokens) ?? noTokens(),
    cost: sumCosts(usage),
    outputIsLowerBound:
      usage.some((one) => one.unfinished) || sumBy(transcripts, (fact) => fact.compactions ?? 0) > compactions,
  };
}

/** Its own records say when it ran. A ledger's times are in whole seconds, and a call's are its parent's. */
function findSpan(facts: Sighting[], transcripts: Sighting[]): { at: number | null; end: number | null } {
  let [at, end]: (number | null)[] = [null, null];
  for (const fact of transcripts.some((one) => one.at) ? transcripts : facts) {
    at = earliest(at ?? null, fact.at ?? fact.end);
    end = latest(end ?? null, fact.end ?? fact.at);
  }
  return { at: at ?? null, end: end ?? null };
}

/** The host that a record names, else the one whose files held it. A ledger knows neither. */
function findHost({ agent, sightings }: JoinedLaunch, model: string | null, hosts: Config["hosts"]): Host {
  const named = (name: string | undefined) => hosts.find((host) => host.name === name);
  return (
    findFirst(sightings, ({ fact }) => named(fact.host)) ??
    findFirst(sightings, ({ source }) => named(source.kind)) ??
    hosts.find(({ claims }) => claims?.(agent, model)) ??
    hosts[0]
  );
}

function recordLaunch(
  launch: JoinedLaunch,
  usage: PricedUsage[],
  config: Config,
  nameModel: ModelNamer,
): RecordedLaunch {
  const facts = launch.sightings.map(({ fact }) => fact);
  const transcripts = ownTranscripts(facts);
  // A teammate's other records may give its nickname as its type.
  const type = facts.find(isTeammatesCall)?.type ?? findFirst(facts, (fact) => fact.type) ?? null;
  const brief = chooseBrief(facts);
  const asks = [
    ...facts.filter((fact) => fact.trial),
    ...facts.filter((fact) => fact.via !== "ledger"),
    brief,
    ...facts,
  ];
  const { count, runs } = launch.isSession ? sessionRuns(transcripts, usage) : findRuns(transcripts, facts);
  const { at, end } = findSpan(facts, transcripts);
  const ran = settingThatRan(usage, launch.sightings, nameModel);
  return {
    key: launchKey(launch.session, launch.agent),
    agentId: launch.agent,
    sessionId: launch.session,
    isSession: launch.isSession,
    host: findHost(launch, ran.model, config.hosts),
    type,
    seat: nameSeat(launch, type),

    description: findFirst(facts, (fact) => fact.description) ?? null,

    ...ran,
    asked: {
      model: findFirst(asks, (one) => nameModel(one.asked?.model)) ?? null,
      effort: findFirst(asks, (one) => normaliseEffort(one.asked?.effort)) ?? null,
    },
    brief,
    reason: brief.reason ?? findFirst(facts, (fact) => fact.brief?.reason) ?? null,
    trial: findFirst(facts, (fact) => fact.trial) ?? null,
    at,
    end,
    order: at ?? runs[0]?.order ?? 0,
    runCount: count,
    runs,
    work: transcripts.flatMap((fact) => fact.work ?? []),
    branch: findFirst(facts, (fact) => fact.branch) ?? null,
    workflow: findFirst(facts, (fact) => fact.workflow),
    usage,
    ...sumSpending(usage, transcripts),
    ledgerTokens: facts.findLast((fact) => fact.ledgerTokens !== undefined)?.ledgerTokens ?? null,

    sightings: launch.sightings,
  };
}

export function recordLaunches(usages: ReadonlyMap<JoinedLaunch, PricedUsage[]>, config: Config): RecordedLaunch[] {
  const nameModel = modelNamer(config);
  return [...usages].map(([launch, usage]) => recordLaunch(launch, usage, config, nameModel));
}

/** The launch that started each, where it is known. */
export function findParents(launches: readonly RecordedLaunch[]): ReadonlyMap<RecordedLaunch, RecordedLaunch> {
  const byKey = new Map(launches.map((launch) => [launch.key, launch]));
  const parents = new Map<RecordedLaunch, RecordedLaunch>();
  for (const launch of launches) {
    // A teammate with a transcript of its own is in another session than its lead.
    const session = launch.sightings.find(({ fact }) => isTeammatesCall(fact))?.fact.session ?? launch.sessionId;
    const agent = findFirst(launch.sightings, ({ fact }) => fact.parent) ?? session ?? "";
    const parent = byKey.get(launchKey(session, agent));
    if (parent && parent !== launch) parents.set(launch, parent);
  }
  return parents;
}
