// Which commit inside a merged branch wrote a line, since a stack of several items' branches can land in one merge.
// Only the merges and the files that a fix blames are looked into.

import { addTo, groupBy, unique } from "../../lib/util";
import { canLimitTo, eachDiff, type FileDiff } from "./diffs";
import type { Step } from "./layout";
import type { Repository } from "./locate";
import { keyOf, type Line } from "./moves";
import { type ChangedLines, Writers } from "./writers";

const placeOf = (line: Line) => `${line.writtenBy?.path}\n${keyOf(line)}`;

/** By merge, and then by file and text: the commits that added such a line, oldest first. */
async function findAdders(repository: Repository, merges: Step[], paths: string[]) {
  const adders = new Map(merges.map((merge) => [merge, new Map<string, string[]>()]));
  const steps = merges.flatMap((merge) =>
    merge.inside.flatMap(({ fact: { sha, at, isMerge }, parents: [parent] }) =>
      isMerge || !parent ? [] : { sha, at, parent, inside: [], own: adders.get(merge) },
    ),
  );
  const note = (step: (typeof steps)[number], files: FileDiff[]) => {
    for (const { hunks } of new Writers().replay(step, files))
      for (const line of hunks.flatMap(({ added }) => added))
        if (step.own && !line.isKept) addTo(step.own, placeOf(line), step.sha);
  };
  await eachDiff(repository, steps, note, canLimitTo(paths) ? paths : []);
  return adders;
}

/** Sets `innerSha` on each line that one of a merge's own commits is seen to add. */
export async function lookInside(repository: Repository, files: ChangedLines[]): Promise<void> {
  const lines = files.flatMap((file) => file.lines).filter(({ writtenBy }) => (writtenBy?.step.inside.length ?? 0) > 1);
  const merges = unique(lines.flatMap(({ writtenBy }) => writtenBy?.step ?? []));
  const adders = await findAdders(repository, merges, unique(lines.flatMap(({ writtenBy }) => writtenBy?.path ?? [])));
  for (const file of files) {
    for (const [writer, own] of groupBy(file.lines, ({ writtenBy }) => writtenBy)) {
      const choices = own.map((line) => (writer && adders.get(writer.step)?.get(placeOf(line))) ?? []);
      // A common line, which several commits added somewhere, goes with the telling line above it.
      let neighbour = choices.find((shas) => shas.length === 1)?.[0];
      for (const [index, line] of own.entries()) {
        const shas = choices[index] ?? [];
        line.innerSha = shas.find((sha) => sha === neighbour) ?? shas.at(-1);
        if (shas.length === 1) neighbour = shas[0];
      }
    }
  }
}
