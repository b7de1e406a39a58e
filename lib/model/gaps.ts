// A share, or `forget`, can leave some of a launch's parts out. Its records then hold a `gap` for each stretch of time.
import type { Work } from "./facts";
import type { Span } from "./launch";

export const gapsIn = (work: readonly Work[] = []): Span[] =>
  work.flatMap(({ did, at = 0, end = at }) => (did === "gap" ? { from: at, to: end } : []));

/** What has no time belongs to the launch's start. */
export const isInSpans = (spans: readonly Span[], at = 0): boolean =>
  spans.some(({ from, to }) => from <= at && at <= to);

/** In order, with those that touch made one. */
export function joinSpans(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && span.from <= last.to + 1)
      joined[joined.length - 1] = { from: last.from, to: Math.max(last.to, span.to) };
    else joined.push(span);
  }
  return joined;
}
