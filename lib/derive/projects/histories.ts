// What each stored history vouches for, and which of them are one repository in another place.

import type { History, HistoryFact, Source } from "../../model";
import { addTo, DAY, earliest, folderName, onlyValue, unique } from "../../util";
import { continuesHistory } from "./clones";
import { type ProjectIds, projectIdOf } from "./ids";

/** A few days without a fetch are usual. */
const IN_TOUCH = 3 * DAY;
/** Most escapes show within this time of their merge. */
const SHOWING_TIME = 14 * DAY;

/** A share file names no folder. */
const isImported = ({ projectFolder }: Source) => projectFolder === null;

function findDoubt({ at = 0, contactAt, isGone }: HistoryFact, source: Source, now = 0): History["doubt"] {
  const since = (time: number, reason: string) => ({ from: time - SHOWING_TIME, reason });
  if (isGone)
    return since(at, "Its repository has moved or cannot be read: work in a clone, or name one with `--repo`.");
  const seenAt = isImported(source) ? earliest(source.readAt, contactAt) : contactAt;
  if (seenAt === undefined || now - seenAt <= IN_TOUCH) return undefined;
  return isImported(source)
    ? since(
        seenAt,
        "Its history is from a share file of over 3 days ago: import a new one, or name a clone with `--repo`.",
      )
    : since(seenAt, "The clone has not been in touch with its remote for over 3 days: run `git fetch`.");
}

export const historyIn = (source: Source, fact: HistoryFact, now: number | undefined): History => ({
  ...fact,
  commits: source.facts.filter((one) => one.kind === "commit"),
  doubt: findDoubt(fact, source, now),
});

/** A repository that has moved, or came from another machine, joins the one project whose history goes on from it. */
export function joinMoved(ids: ProjectIds, sources: readonly Source[]): void {
  const all = sources.flatMap((source) => {
    const fact = source.kind === "repo" ? source.facts.find((one) => one.kind === "history") : undefined;
    const id = fact && projectIdOf(ids, fact, source);
    return fact && id ? { id, source, history: historyIn(source, fact, undefined) } : [];
  });
  const absent = all.filter(({ history, source }) => history.isGone || isImported(source));
  const byTime = new Map<number, typeof all>();
  for (const one of absent.length ? all : [])
    for (const { authoredAt, at } of one.history.commits) addTo(byTime, authoredAt ?? at, one);
  for (const { id, history } of absent) {
    const { isGone, origin, commits } = history;
    const mayBeSame = (other: History) =>
      isGone || !origin || !other.origin || folderName(origin) === folderName(other.origin);
    const heirs = unique(commits.flatMap(({ authoredAt, at }) => byTime.get(authoredAt ?? at) ?? [])).filter(
      (other) =>
        ids.find(other.id) !== ids.find(id) && mayBeSame(other.history) && continuesHistory(other.history, history),
    );
    const heir = onlyValue(heirs.map((other) => ids.find(other.id)));
    if (heir) ids.join(heir, id);
  }
}
