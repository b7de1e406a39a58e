// Claude Code Harness keeps its tasks in Plans.md, and each task's reviews in a repair loop.

import { entriesOf, readJson, readText } from "../../../ingest/read/files";
import type { DocumentReader, ItemFact, ItemStatus } from "../../../lib/model";
import { countBlocking } from "../../../lib/text/result";
import { parseVerdict, plainWords } from "../../../lib/text/verdict-words";
import { countOf, labelOf, objectOf, timeOf, typedNameOf } from "../../../lib/util";

const MARKERS: [RegExp, ItemStatus][] = [
  [/^(?:cc:(?:done|完了)|pm:(?:approved|確認済))/i, "done"],
  [/^(?:cc:(?:todo|wip)|pm:(?:requested|依頼中))/i, "open"],
  [/^(?:cc:)?blocked/i, "parked"],
];
const TASK_ID = /^(?=.*\d)[\w.-]{1,80}$/;
const LIST_TASK = /^\s{0,12}[-*+] \[.\] \**([\w.-]{1,80})\**[:：]\**(.*)/;
const MARKED = /^\P{L}{0,12}(?:cc:|pm:|blocked\b(?! by))/iu;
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
  const marked = cells.slice(2).findLast((cell) => MARKED.test(cell)) ?? cells.at(-1);
  return cells.length >= 3 ? [cells[0], cells[1], marked?.replace(/^\P{L}{1,12}/u, "")] : [];
}

function taskIn(line: string, onUnknown: () => void): ItemFact | undefined {
  const [id = "", title, marked = ""] = partsOf(line.slice(0, LONGEST_LINE)).map(withoutMarkup);
  const status = MARKERS.find(([marker]) => marker.test(marked))?.[1];
  if (!TASK_ID.test(id)) return undefined;
  if (!status && MARKED.test(marked)) onUnknown();
  if (!status) return undefined;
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
  needsWholeHistory: true,
  version: 1,
  read({ found, output, modifiedAt }) {
    const readAt = Date.now();
    const lines = readText(found.path).split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      const task = taskIn(line, () => output.problem(index + 1, "The task is left out: its marker is not known."));
      // What Plans.md last said of a task stays known after the task has moved to an archive, which is then newer.
      if (task) output.fact(task.id.toLowerCase(), { ...task, order: Math.max(0, modifiedAt) }, readAt);
    }
  },
};

export const repairLoopReader: DocumentReader = {
  name: "harness-repair-loop",
  version: 2,
  read({ found, output, vocabulary }) {
    const loop = objectOf(readJson(found.path));
    const item = typedNameOf(loop.task);
    for (const [index, entry] of entriesOf(loop, "iterations").entries()) {
      const verdict = parseVerdict(plainWords(typedNameOf(entry.verdict) ?? ""), vocabulary, "verdict");
      const [order, at] = [countOf(entry.iteration) ?? index + 1, timeOf(entry.recorded_at)];
      if (!item || !verdict) {
        output.problem(null, `Review ${order} is left out: it has no ${item ? "known verdict" : "task"}.`);
        continue;
      }
      const [blocking, maxReviews] = [countBlocking(entry.findings), countOf(loop.max_iterations)];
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
