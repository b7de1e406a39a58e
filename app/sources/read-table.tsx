import { isFromRoot, type Source, type SourceKind } from "../../lib/model";
import { checkHealth, type Health } from "../../lib/reports/health";
import { formatCount } from "../../lib/text/format";
import { groupBy, maxBy, sumBy } from "../../lib/util";
import type { Column } from "../components/column";
import { TableCard } from "../components/table";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { sourceTitle } from "./looked-in";

type Problem = Health["problems"][number];

export const problemList = ({ team }: View): { rows: Problem[]; columns: Column<Problem>[] } => ({
  rows: checkHealth(team).problems,
  columns: [
    { header: "File", value: ({ path }) => path, prose: true },
    { header: "Line", value: ({ line }) => line, format: String, why: "It concerns the whole file." },
    { header: "Why", value: ({ reason }) => reason, prose: true },
  ],
});

interface Place {
  kind: SourceKind;
  path: string;
  readAt: number | null;
  sources: Source[];
}

/** This machine's roots, then what teammates shared. */
function placesOf({ team: { roots, sources, machine } }: View): Place[] {
  const own = sources.filter((source) => source.machine === machine);
  const shared = groupBy(
    sources.filter((source) => source.machine !== machine),
    (source) => `${source.machine} ${source.kind}`,
  );
  return [
    ...roots.map((root) => ({ ...root, sources: own.filter((source) => isFromRoot(source, root)) })),
    ...[...shared.values()].flatMap((same) => {
      const last = maxBy(same, ({ readAt }) => readAt);
      return last
        ? [{ kind: last.kind, path: `Shared from machine ${last.machine}`, readAt: last.readAt, sources: same }]
        : [];
    }),
  ];
}

export function ReadTable({ view }: { view: View }) {
  const columns: Column<Place>[] = [
    { header: "Source", value: ({ kind }) => sourceTitle(kind, view.team) },
    { header: "Where", value: ({ path }) => path, cell: ({ path }) => <code>{path}</code>, prose: true },
    timeColumn(view, "Last read", ({ readAt }) => readAt),
    { header: "Files", value: ({ sources }) => sources.length, format: formatCount },
    {
      header: "Skipped lines",
      hint: "Lines that lost data. An unfinished last line waits for the next read, and is not counted.",
      value: ({ sources }) => sumBy(sources, ({ skippedLines }) => skippedLines),
      format: formatCount,
    },
  ];
  const note = "Only ids, counts, settings and short labels are kept: no prompts, code or tool output.";
  return <TableCard title="What was read" note={note} columns={columns} rows={placesOf(view)} />;
}
