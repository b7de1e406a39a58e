import { expect, test } from "vitest";
import { poolHistories } from "../../../lib/derive/projects/clones";

/** A clone that has read the first-parent commits `from` to `to`, one a day. */
function clone(from, to, { shallow = false, origin = "acme/shop", prefix = "c" } = {}) {
  const days = Array.from({ length: to - from + 1 }, (_, index) => from + index);
  const commits = days.map((at) => ({
    kind: "commit",
    sha: `${prefix}${at}`,
    subject: origin === "acme/blog" ? "Blog" : "Shop",
    at,
    position: shallow ? at - from : at,
  }));
  return {
    kind: "history",
    branch: "main",
    tip: `${prefix}${to}`,
    at: to,
    origin: origin || undefined,
    shallow,
    checkedFrom: from,
    commits,
  };
}

const summaryOf = (...clones) =>
  poolHistories(clones).map(({ tip, checkedFrom, commits }) => [
    tip,
    checkedFrom,
    commits
      .toSorted((a, b) => a.position - b.position)
      .map(({ at }) => at)
      .join(""),
  ]);

test("a newer clone that starts later takes no older commit away", () => {
  expect(summaryOf(clone(1, 5), clone(4, 8))).toEqual([["c8", 1, "12345678"]]);
  expect(summaryOf(clone(1, 5, { origin: "" }), clone(4, 8, { origin: "" }))).toEqual([["c8", 1, "12345678"]]);
});

test("what lies before a gap between two clones is not taken as checked", () => {
  expect(summaryOf(clone(1, 2), clone(6, 8))).toEqual([["c8", 6, "12678"]]);
});

test("a shallow clone is lined up by the commits that it shares", () => {
  expect(summaryOf(clone(1, 5), clone(4, 7, { shallow: true }))).toEqual([["c7", 1, "1234567"]]);
});

test("rewritten history is not mixed in, and other repositories stay apart", () => {
  expect(poolHistories([clone(1, 3, { prefix: "old" }), clone(1, 4)])[0].commits.map(({ sha }) => sha)).toEqual([
    "c1",
    "c2",
    "c3",
    "c4",
  ]);
  expect(summaryOf(clone(1, 2), clone(1, 2, { origin: "acme/blog", prefix: "b" }))).toHaveLength(2);
});
