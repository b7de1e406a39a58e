import type { Contrast } from "../../lib/reports/compare/head-to-head";
import type { Side } from "../../lib/reports/compare/side";
import { formatSetting } from "../../lib/text/format";
import { Badge } from "../components/badge";
import type { Column } from "../components/column";
import { DifferenceBar } from "../components/difference-bar";
import { Unmeasured } from "../components/figure";
import { Select } from "../components/select";
import { TableCard } from "../components/table";
import { EstimateFigure } from "./side";

/** Neither good nor bad, since a gap may come from the work. */
const TONE_OF = { lower: "accent", higher: "accent", unclear: "neutral" } as const;

const signed = ({ format }: Contrast, value: number) =>
  `${value < 0 ? "−" : "+"}${format(Math.abs(value)).replace("<$0.01", "$0.00")}`;

function DifferenceCell({ contrast }: { contrast: Contrast }) {
  const { difference } = contrast;
  if (!difference) return <Unmeasured why="Unmeasured for one of the two settings." />;
  const { value, interval } = difference;
  return (
    <span className="flex items-center justify-end gap-4">
      <DifferenceBar {...difference} tone={TONE_OF[difference.direction]} className="w-36 shrink-0 lg:w-56" />
      <span className="min-w-28">
        {signed(contrast, value)}
        <span className="block text-[11px] text-soft">
          {interval ? `${signed(contrast, interval.low)} to ${signed(contrast, interval.high)}` : "too few items"}
        </span>
      </span>
    </span>
  );
}

export function HeadToHead({ sides, pair, contrasts }: { sides: Side[]; pair: [Side, Side]; contrasts: Contrast[] }) {
  const options = sides.map(({ key, setting }) => ({ value: key, label: formatSetting(setting) }));
  const sideColumn = (which: "first" | "second", { setting }: Side): Column<Contrast> => ({
    header: formatSetting(setting),
    value: (contrast) => contrast[which]?.value ?? null,
    format: String,
    cell: (contrast) => <EstimateFigure estimate={contrast[which]} format={contrast.format} />,
  });
  const columns: Column<Contrast>[] = [
    { header: "Per item", value: ({ label }) => label },
    {
      header: "Result",
      hint: "How the first's items did, where the 95% interval of the difference excludes zero. The cause may be the work.",
      value: ({ verdict }) => verdict,
      cell: ({ verdict, difference }) => <Badge tone={TONE_OF[difference?.direction ?? "unclear"]}>{verdict}</Badge>,
    },
    sideColumn("first", pair[0]),
    sideColumn("second", pair[1]),
    {
      header: "Difference",
      hint: "The first less the second, with its 95% interval. The upright line is zero.",
      value: ({ difference }) => difference?.value ?? null,
      format: String,
      cell: (contrast) => <DifferenceCell contrast={contrast} />,
    },
  ];
  const choice = (
    <span className="mt-2 flex flex-wrap items-center gap-2">
      <Select name="first" label="First setting" value={pair[0].key} options={options} />
      against
      <Select
        name="second"
        label="Second setting"
        value={pair[1].key}
        options={options.filter(({ value }) => value !== pair[0].key)}
      />
    </span>
  );
  return <TableCard title="Head to head" note={choice} columns={columns} rows={contrasts} />;
}
