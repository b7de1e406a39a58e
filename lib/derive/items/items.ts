import type { Config } from "../../model/config";
import type { Decision } from "../../model/facts";
import type { Item, Launch, Project } from "../../model/team";
import { findEscapes } from "../escapes/escapes";
import { findMerges } from "../merges/merges";
import { Catalog } from "./catalog";
import { linkLaunches } from "./links";
import type { Linking } from "./named-links";
import { roundsOf } from "./rounds";
import { describe, settleStatus } from "./status";
import { assignVerdicts, attestedBy } from "./verdicts";

/** A project's items, whole. `launches` are its own, in order, and are linked on the way. */
export function itemsOf(project: Project, launches: Launch[], allDecisions: Decision[], config: Config): Item[] {
  const catalog = new Catalog(project);
  for (const fact of project.itemFacts) catalog.item(fact.id).facts.push(fact);
  const linking: Linking = {
    catalog,
    itemPattern: config.vocabulary.itemPattern,
    corrections: new Map(allDecisions.flatMap((one) => (one.kind === "link" ? [[one.launch, one]] : []))),
    attested: attestedBy(project.verdictFacts, launches),
    sessions: new Map(launches.filter(({ seat }) => seat === "session").map((launch) => [launch.sessionId, launch])),
  };
  for (const fact of project.verdictFacts) catalog.item(fact.item);
  const branches = linkLaunches(launches, linking);
  assignVerdicts(launches, linking);
  branches.settle();
  for (const decision of allDecisions) {
    if (decision.kind !== "link" && project.aliases.includes(decision.project)) {
      catalog.get(decision.item)?.decisions.push(decision);
    }
  }

  // A branch whose builder turned out to work on another item is none of its own.
  const items = catalog.items.filter(
    ({ facts, launches, verdicts }) => facts.length + launches.length + verdicts.length > 0,
  );
  for (const item of items) {
    for (const { pr } of item.verdicts) if (pr) branches.addPullRequest(item, pr);
    describe(item);
  }
  findMerges(project, items);
  for (const item of items) {
    settleStatus(item);
    item.rounds = roundsOf(item);
    item.fixRounds = item.verdicts.length ? item.rounds.length : null;
  }
  findEscapes(project, items);
  return items;
}
