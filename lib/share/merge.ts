// Several shares of one source, made one. The result is the same in any order, and merging it again adds nothing.
import { deriveTeam } from "../derive/team";
import { type Config, cutsOfSource, pack, type Response, type Source, sumResponses, unpackResponses } from "../model";
import { compareText, groupBy, maxBy } from "../util";
import { findForgotten } from "./forgotten";
import type { Share, SharedFact, SharedSource } from "./format";
import type { Tombstone } from "./tombstone";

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

/**
 * The same object where nothing in it was forgotten. It is judged on its own, before any of it is stored, so that
 * nothing in a file can make stored records go.
 */
export function withoutForgotten(share: Share, tombstones: Tombstone[], config: Config): Share {
  if (!tombstones.length) return share;
  const team = deriveTeam(
    { machine: "", roots: [], sources: share.sources.map(sourceOf), decisions: share.decisions },
    config,
  );
  const { removals, takesDecision } = findForgotten(team, tombstones);
  const byIndex = new Map(removals.map((removal) => [removal.source.id, removal]));
  const sources = share.sources.flatMap((source, index) => {
    const removal = byIndex.get(index);
    if (!removal) return [source];
    const facts = source.facts.filter(({ key }) => !removal.keys.has(key));
    const responses = pack(unpackResponses(source.responses).filter((response) => !removal.takes(response)));
    return facts.length ? [{ ...source, facts, responses }] : [];
  });
  const decisions = share.decisions.filter((decision) => !takesDecision(decision));
  return removals.length || decisions.length < share.decisions.length ? { ...share, sources, decisions } : share;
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

function standing(versions: Version[], kind: SharedSource["kind"]): Version[] {
  // A history is always shared whole, and a rewritten one must not keep its old commits.
  const since = kind === "repo" ? (maxBy(versions, ({ shared }) => shared.sharedAt)?.shared.sharedAt ?? 0) : 0;
  const oldestFirst = (a: Version, b: Version) =>
    compareText(a.shared.key, b.shared.key) ||
    a.shared.sharedAt - b.shared.sharedAt ||
    compareText(contentOf(a), contentOf(b));
  const current = versions.filter(({ shared }) => shared.sharedAt >= since).sort(oldestFirst);
  return [...new Map(current.map((version) => [version.shared.key, version])).values()];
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
