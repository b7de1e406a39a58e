// Several shares of one source, made one. The result is the same in any order, and merging it again adds nothing.
import { deriveTeam } from "../derive/team";
import {
  type Config,
  cutsOfSource,
  pack,
  type Response,
  type Sighting,
  type Source,
  sumResponses,
  unpackResponses,
} from "../model";
import { sighting } from "../model/fact-schema/sighting";
import { compareText, groupBy, maxBy } from "../util";
import { findForgotten, findReturnedParts, type Removal } from "./forgotten";
import type { Share, SharedFact, SharedSource } from "./format";
import type { Tombstone } from "./tombstone";
import { gapsOfFact, joinTrimmed } from "./trim";

const sourceOf = ({ label, facts, responses, ...rest }: SharedSource, id: number): Source => ({
  ...rest,
  id,
  path: label,
  projectFolder: null,
  problems: [],
  facts: facts.map(({ fact }) => fact),
  factKeys: facts.map(({ key }) => key),
  usage: sumResponses(unpackResponses(responses), cutsOfSource(facts.map(({ fact }) => fact))),
  shared: [],
});

function without(share: Share, removals: Removal[]): Share {
  if (!removals.length) return share;
  const byIndex = new Map(removals.map((removal) => [removal.source.id, removal]));
  const sources = share.sources.flatMap((source, index) => {
    const removal = byIndex.get(index);
    if (!removal) return [source];
    const facts = source.facts
      .filter(({ key }) => !removal.keys.has(key))
      .map((shared) => ({ ...shared, fact: removal.trimmed.get(shared.key) ?? shared.fact }));
    const responses = pack(unpackResponses(source.responses).filter((response) => !removal.takes(response)));
    return facts.length ? [{ ...source, facts, responses }] : [];
  });
  return { ...share, sources };
}

/**
 * The same object where nothing in it was forgotten. It is judged on its own, before any of it is stored, so that
 * nothing in a file can make stored records go.
 */
export function withoutForgotten(share: Share, tombstones: Tombstone[], config: Config): Share {
  if (!tombstones.length) return share;
  const teamOf = ({ sources, decisions }: Share) =>
    deriveTeam({ machine: "", roots: [], sources: sources.map(sourceOf), decisions }, config);
  const team = teamOf(share);
  const cut = without(share, findReturnedParts(team, tombstones));
  const { removals, takesDecision } = findForgotten(cut === share ? team : teamOf(cut), tombstones);
  const decisions = share.decisions.filter((decision) => !takesDecision(decision));
  const rest = without(cut, removals);
  return decisions.length < share.decisions.length ? { ...rest, decisions } : rest;
}

/** A fact travels with all the responses of the agent that it describes, so a later version replaces both. */
interface Version {
  shared: SharedFact;
  responses: Response[];
}

function splitVersions({ facts, responses }: SharedSource): Version[] {
  const byActor = groupBy(unpackResponses(responses), ({ producer }) => producer.actor);
  return facts.map((shared) => ({ shared, responses: byActor.get(shared.key) ?? [] }));
}

const contentOf = ({ shared, responses }: Version) => JSON.stringify([shared.key, shared.fact, pack(responses)]);

/** With no undefined field, which would hide the other version's. */
const asStored = (fact: Sighting) => JSON.parse(JSON.stringify(fact)) as Sighting;

/** The later version stands. Where it lacks some parts, the earlier one supplies them. */
function succeed(earlier: Version, later: Version): Version {
  const [before, after] = [earlier.shared.fact, later.shared.fact];
  if (before.kind !== "sighting" || after.kind !== "sighting") return later;
  if (!gapsOfFact(after).length && (!gapsOfFact(before).length || (after.end ?? 0) >= (before.end ?? 0))) return later;
  const byKey = groupBy([...later.responses, ...earlier.responses], ({ key }) => key);
  const responses = [...byKey.values()].flatMap((same) => maxBy(same, ({ tokens }) => tokens.output) ?? []);
  return {
    // Parsed, so that its fields are in one order whichever version gave them.
    shared: { ...later.shared, fact: sighting.parse(joinTrimmed(asStored(before), asStored(after))) },
    responses: responses.sort((a, b) => a.at - b.at || a.key - b.key),
  };
}

function standing(versions: Version[], kind: SharedSource["kind"]): Version[] {
  // A history is always shared whole, and a rewritten one must not keep its old commits.
  const since = kind === "repo" ? (maxBy(versions, ({ shared }) => shared.sharedAt)?.shared.sharedAt ?? 0) : 0;
  const oldestFirst = (a: Version, b: Version) =>
    compareText(a.shared.key, b.shared.key) ||
    a.shared.sharedAt - b.shared.sharedAt ||
    compareText(contentOf(a), contentOf(b));
  const current = versions.filter(({ shared }) => shared.sharedAt >= since).sort(oldestFirst);
  return [...groupBy(current, ({ shared }) => shared.key).values()].map((ofFact) => ofFact.reduce(succeed));
}

export interface Merged {
  merged: SharedSource;
  isChanged: boolean;
  /** It says something new, and not only the same again at a later time. */
  isNews: boolean;
}

export function mergeSources(known: SharedSource | undefined, given: SharedSource[]): Merged {
  const all = known ? [known, ...given] : given;
  const first = all[0] as SharedSource;
  const before = standing(known ? splitVersions(known) : [], first.kind);
  const after = standing(all.flatMap(splitVersions), first.kind);
  const highest = (field: "readAt" | "skippedLines") => maxBy(all, (source) => source[field])?.[field] ?? 0;
  const merged = {
    ...first,
    readAt: highest("readAt"),
    skippedLines: highest("skippedLines"),
    facts: after.map(({ shared }) => shared),
    responses: pack(after.flatMap(({ responses }) => responses)),
  };
  const isNews =
    merged.skippedLines !== known?.skippedLines || before.map(contentOf).join() !== after.map(contentOf).join();
  const isLater =
    merged.readAt !== known?.readAt ||
    after.some(({ shared }, index) => shared.sharedAt !== before[index]?.shared.sharedAt);
  return { merged, isChanged: isNews || isLater, isNews };
}
