import type { Contrast } from "../../lib/reports/compare/head-to-head";
import type { Side } from "../../lib/reports/compare/side";
import type { Difference } from "../../lib/stats/interval";
import { formatSetting } from "../../lib/text/format";
import { Badge, TONES } from "../components/badge";
import type { Column } from "../components/column";
import { Unmeasured } from "../components/figure";
import { Select } from "../components/select";
import { TableCard } from "../components/table";
import { EstimateFigure } from "./side";

const TONE_OF = { lower: "good", higher: "bad", unclear: "neutral" } as const;

const signed = ({ format }: Contrast, value: number) =>
  `${value < 0 ? "−" : "+"}${format(Math.abs(value)).replace("<$0.01", "$0.00")}`;

/** The interval of a difference, around a line at zero. */
function DifferenceBar({ value, interval, direction }: Difference) {
  if (!interval) return null;
  const { low, high } = interval;
  const reach = Math.max(-low, high) * 1.1 || 1;
  const place = (amount: number) => `${50 + (amount / reach) * 50}%`;
  return (
    <svg aria-hidden="true" className={`h-6 w-36 shrink-0 lg:w-56 ${TONES[TONE_OF[direction]]}`}>
      <line x1="50%" x2="50%" y2="100%" className="stroke-edge" />
      <line
        x1={place(low)}
        x2={place(high)}
        y1="50%"
        y2="50%"
        strokeWidth={8}
        strokeLinecap="round"
        className="stroke-(--tint)/35"
      />
      <circle cx={place(value)} cy="50%" r={4} className="fill-current" />
    </svg>
  );
}

function DifferenceCell({ contrast }: { contrast: Contrast }) {
  const { difference } = contrast;
  if (!difference) return <Unmeasured why="Unmeasured for one of the two settings." />;
  const { value, interval } = difference;
  return (
    <span className="flex items-center justify-end gap-4">
      <DifferenceBar {...difference} />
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
      hint: "A side is taken only where the 95% interval of the difference excludes zero.",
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
