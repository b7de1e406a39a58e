// What an item's own records and the steward say of it, before git is asked.

import type { Decision, ItemFact, LinkedItem, Merge, Part, Project } from "../../model";
import { earliest, findFirst, groupBy } from "../../util";
import type { Entry } from "./catalog";

export const lastDecision = <Kind extends Decision["kind"]>(decisions: readonly Decision[], kind: Kind) =>
  decisions.findLast((decision): decision is Extract<Decision, { kind: Kind }> => decision.kind === kind);

/** A ledger has the events, and a plan only the state when it was last read. */
export function statusFacts(facts: readonly ItemFact[]): ItemFact[] {
  const events = facts.filter(({ via }) => via === "ledger");
  return events.length ? events : facts.filter(({ status }) => status);
}

export const unseenMerge = (at: number | undefined, foundBy: Merge["foundBy"]): Merge => ({
  at: at ?? null,
  foundBy,
  commit: null,
  commits: [],
  linesAdded: null,
});

function findStatedMerge(facts: readonly ItemFact[]): Merge | null {
  const events = statusFacts(facts);
  const status = events.at(-1)?.status;
  const merged = (status === "merged" || status === "done") && events.find((fact) => fact.status === "merged");
  return merged ? unseenMerge(merged.at, "ledger") : null;
}

/** Makes items of one project's entries. Their launches take the item's tier. */
export function itemDescriber(project: Project, all: readonly Decision[]) {
  const own = all.filter((decision) => decision.kind !== "link" && project.aliases.includes(decision.project));
  const byItem = groupBy(own, ({ item }) => item?.toLowerCase());
  return ({ id, facts, branches, prs, made, direct }: Entry, launches: Part[]): LinkedItem => {
    const decisions = byItem.get(id.toLowerCase()) ?? [];
    const newestFirst = facts.toReversed();
    const builder = launches.find((launch) => launch.role === "builder");
    const tier =
      lastDecision(decisions, "tier")?.tier ??
      findFirst(newestFirst, (fact) => fact.tier) ??
      builder?.brief.tier ??
      findFirst(launches, (launch) => launch.brief.tier) ??
      null;
    return {
      id,
      project,
      title:
        findFirst(newestFirst, (fact) => fact.title) ?? direct?.commits[0]?.subject ?? builder?.description ?? null,
      tier,
      repo: findFirst(newestFirst, (fact) => fact.repo) ?? null,
      facts,
      addedAt: facts.find((fact) => fact.added)?.at ?? earliest(launches[0]?.at ?? null, facts[0]?.at),
      statedMerge: findStatedMerge(facts),
      branches,
      prs,
      made,
      direct: direct ?? null,
      parts: launches.map((launch) => (tier && launch.tier !== tier ? { ...launch, tier } : launch)),
      decisions,
    };
  };
}
