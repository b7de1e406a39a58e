// Claude Code Harness keeps its tasks in Plans.md, and each task's reviews in a repair loop.
import type { ItemFact, ItemStatus } from "../../lib/facts/types";
import { countOf, labelOf, listOf, nameOf, objectOf, timeOf } from "../../lib/loose";
import { blockingAmong } from "../../lib/text/result";
import { plainWords, verdictIn } from "../../lib/text/verdict-words";
import { readJson, readText } from "../files";
import type { DocumentReader } from "../reader";

const MARKERS: [RegExp, ItemStatus][] = [
  [/^(?:cc:(?:done|完了)|pm:(?:approved|確認済))/i, "done"],
  [/^(?:cc:(?:todo|wip)|pm:(?:requested|依頼中))/i, "open"],
  [/^(?:cc:)?blocked/i, "parked"],
];
const TASK_ID = /^(?=.*\d)[\w.-]{1,80}$/;
const LIST_TASK = /^\s{0,12}[-*+] \[.\] \**([\w.-]{1,80})\**[:：]\**(.*)/;
const LONGEST_LINE = 20_000;

const withoutMarkup = (text = "") => text.replace(/[`*]/g, "").trim();

/** The id, the text, and the status from its marker on. The text may quote a marker too, so the last one counts. */
function partsOf(line: string): (string | undefined)[] {
  const [, id, rest = ""] = LIST_TASK.exec(line) ?? [];
  const start = [...rest.matchAll(/`?\b(?:cc|pm):|`blocked|\bblocked(?: \(|$)/gi)].at(-1)?.index;
  if (id) return start === undefined ? [] : [id, rest.slice(0, start), rest.slice(start)];
  const cells = line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/);
  return cells.length >= 3 ? [cells[0], cells[1], cells.at(-1)] : [];
}

function taskIn(line: string): ItemFact | undefined {
  const [id = "", title, marked = ""] = partsOf(line.slice(0, LONGEST_LINE)).map(withoutMarkup);
  const status = MARKERS.find(([marker]) => marker.test(marked))?.[1];
  if (!status || !TASK_ID.test(id)) return undefined;
  const hashes =
    status === "done"
      ? /\[([^[\]]*)\]/
          .exec(marked)?.[1]
          ?.toLowerCase()
          .match(/\b[0-9a-f]{7,40}\b/g)
      : null;
  return { kind: "item", via: "task", id, title: labelOf(title), status, commits: hashes ?? undefined };
}

export const tasksReader: DocumentReader = {
  name: "harness-tasks",
  version: 1,
  read({ found, output }) {
    const readAt = Date.now();
    for (const line of readText(found.path).split(/\r\n?|\n/)) {
      const task = taskIn(line);
      if (task) output.fact(task.id.toLowerCase(), task, readAt);
    }
  },
};

export const repairLoopReader: DocumentReader = {
  name: "harness-repair-loop",
  version: 1,
  read({ found, output, vocabulary }) {
    const loop = objectOf(readJson(found.path));
    const item = nameOf(loop.task);
    for (const [index, entry] of listOf(loop.iterations).map(objectOf).entries()) {
      const verdict = verdictIn(plainWords(nameOf(entry.verdict) ?? ""), vocabulary);
      const [order, at] = [countOf(entry.iteration) ?? index + 1, timeOf(entry.recorded_at)];
      if (!item || !verdict) continue;
      const [blocking, maxReviews] = [blockingAmong(entry.findings), countOf(loop.max_iterations)];
      // The time is in the key, because a task's loop can be started again.
      output.fact(`${order} ${at}`, {
        kind: "verdict",
        via: "repair-loop",
        item,
        verdict,
        at,
        order,
        blocking,
        maxReviews,
      });
    }
  },
};
