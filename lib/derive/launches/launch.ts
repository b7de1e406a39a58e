import type { Brief, Sighting } from "../../model/facts";
import { normaliseEffort } from "../../model/settings/normalise";
import type { Launch, PricedUsage, Project } from "../../model/team";
import { noTokens, sumTokens } from "../../model/usage/tokens";
import { costOf, type PriceList } from "../../pricing/price-list";
import { costOfAll } from "../../reports/outcomes/spending";
import { firstOf, sumBy } from "../../util/collections";
import { earliest, latest } from "../../util/time";
import { type JoinedLaunch, launchKey } from "./join";
import { ownTranscripts, runsOf } from "./runs";
import { seatOf } from "./seat";
import { type ModelNamer, settingThatRan } from "./setting";

/** The call's prompt, else the agent's first line. A ledger holds no brief, only what it took from one. */
function briefOf(facts: Sighting[]): Brief {
  const briefed = facts.filter((fact) => fact.brief && fact.via !== "ledger");
  return (briefed.find((fact) => fact.via === "call") ?? briefed[0])?.brief ?? {};
}

function spendingOf(usage: PricedUsage[], transcripts: Sighting[]) {
  if (!usage.length && transcripts.every((fact) => fact.unmetered)) {
    return { requests: null, tokens: null, cost: null, outputIsLowerBound: false };
  }
  const compactions = sumBy(usage, (one) => (one.producer.kind === "compaction" ? one.requests : 0));
  return {
    requests: sumBy(usage, (one) => one.requests),
    tokens: sumTokens(usage, (one) => one.tokens) ?? noTokens(),
    cost: costOfAll(usage),
    outputIsLowerBound:
      usage.some((one) => one.unfinished) || sumBy(transcripts, (fact) => fact.compactions ?? 0) > compactions,
  };
}

/** Its own records say when it ran. A ledger's times are in whole seconds, and a call's are its parent's. */
function spanOf(facts: Sighting[], transcripts: Sighting[]): { at: number | null; end: number | null } {
  let [at, end]: (number | null)[] = [null, null];
  for (const fact of transcripts.some((one) => one.at) ? transcripts : facts) {
    at = earliest(at ?? null, fact.at ?? fact.end);
    end = latest(end ?? null, fact.end ?? fact.at);
  }
  return { at: at ?? null, end: end ?? null };
}

export interface Pricing {
  prices: PriceList;
  nameModel: ModelNamer;
}

/** All that its own sightings say. Its parent, role and item come later, from other launches. */
export function launchOf(launch: JoinedLaunch, project: Project, { prices, nameModel }: Pricing): Launch {
  const facts = launch.sightings.map(({ fact }) => fact);
  const transcripts = ownTranscripts(facts);
  const usage = launch.usage.map((one): PricedUsage => {
    const model = nameModel(one.producer.model);
    const { producer, at, end, tokens, requests, firstContext, peakContext, unfinished } = one;
    return {
      producer,
      at,
      end,
      tokens,
      requests,
      firstContext,
      peakContext,
      unfinished,
      model,
      cost: costOf(one, model, prices),
    };
  });
  const type = firstOf(facts, (fact) => fact.type) ?? null;
  const brief = briefOf(facts);
  const asks = [...facts.filter((fact) => fact.via !== "ledger"), brief, ...facts];
  const { count, runs } = launch.isSession ? { count: null, runs: [] } : runsOf(transcripts, facts);
  const { at, end } = spanOf(facts, transcripts);
  const ran = settingThatRan(usage, launch.sightings, nameModel);
  const spent = spendingOf(usage, transcripts);
  return {
    key: launchKey(launch.session, launch.agent),
    agentId: launch.agent,
    sessionId: launch.session,
    host:
      firstOf(facts, (fact) => fact.host) ??
      (launch.agent.startsWith("/") || (ran.model?.startsWith("gpt-") && !transcripts.length) ? "codex" : "claude"),
    project,
    type,
    seat: seatOf(launch, type),
    role: "other",
    framework: "plain",
    description: firstOf(facts, (fact) => fact.description) ?? null,
    parent: null,
    model: ran.model,
    effort: ran.effort,
    rawModel: ran.rawModel,
    modelFrom: ran.modelFrom,
    effortFrom: ran.effortFrom,
    settings: ran.settings,
    mixed: ran.mixed,
    asked: {
      model: firstOf(asks, (one) => nameModel(one.asked?.model)) ?? null,
      effort: firstOf(asks, (one) => normaliseEffort(one.asked?.effort)) ?? null,
    },
    brief,
    reason: brief.reason ?? firstOf(facts, (fact) => fact.brief?.reason) ?? null,
    at,
    end,
    order: at ?? runs[0]?.order ?? 0,
    runCount: count,
    runs,
    work: transcripts.flatMap((fact) => fact.work ?? []),
    branch: firstOf(facts, (fact) => fact.branch) ?? null,
    workflow: firstOf(facts, (fact) => fact.workflow),
    usage,
    requests: spent.requests,
    tokens: spent.tokens,
    outputIsLowerBound: spent.outputIsLowerBound,
    cost: spent.cost,
    ledgerTokens: facts.findLast((fact) => fact.ledgerTokens !== undefined)?.ledgerTokens ?? null,
    item: null,
    linkedBy: null,
    tier: brief.tier ?? null,
    sightings: launch.sightings,
  };
}
