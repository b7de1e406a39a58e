import { deriveTeam } from "../derive/team";
import type { Config, Source } from "../model";
import { pack, sumResponses, unpackResponses } from "../model";
import { findForgotten } from "./forgotten";
import type { Share, SharedSource } from "./format";
import type { Tombstone } from "./tombstone";

const sourceOf = ({ label, facts, responses, ...rest }: SharedSource, id: number): Source => ({
  ...rest,
  id,
  path: label,
  projectFolder: null,
  problems: [],
  facts: facts.map(({ fact }) => fact),
  factKeys: facts.map(({ key }) => key),
  usage: sumResponses(unpackResponses(responses)),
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
  return removals.length || decisions.length < share.decisions.length ? { sources, decisions } : share;
}
