"use client";
import { useRouter } from "next/navigation";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import type { Series } from "./legend";
import { AXIS, GRID, roundUp, TOOLTIP, tickOf, UNITS, type Unit } from "./style";

interface DayBar {
  label: string;
  href: string;
  /** One for each series. */
  values: (number | null)[];
}

interface Props {
  title: string;
  days: DayBar[];
  series: Series[];
  unit: Unit;
  height: number | "100%";
}

/** Stacked bars over time. A bar leads to its day, and an unmeasured day has none. */
export function DayBars({ title, days, series, unit, height }: Props) {
  const router = useRouter();
  const open = (index: number) => days[index] && router.push(days[index].href);
  return (
    <BarChart
      responsive
      width="100%"
      height={height}
      data={days}
      aria-label={title}
      margin={{ top: 8 }}
      barCategoryGap="16%"
      maxBarSize={36}
      style={{ cursor: "pointer" }}
      onClick={({ activeIndex }) => activeIndex != null && open(Number(activeIndex))}
    >
      <CartesianGrid {...GRID} vertical={false} />
      <XAxis {...AXIS} dataKey="label" minTickGap={28} height={22} />
      <YAxis
        {...AXIS}
        width={44}
        domain={[0, roundUp]}
        tickCount={6}
        allowDecimals={unit !== "count"}
        tickFormatter={tickOf(unit)}
      />
      <Tooltip {...TOOLTIP} formatter={(value) => UNITS[unit](Number(value))} separator=": " />
      {series.map(({ name, colour }, place) => (
        <Bar
          key={name}
          name={name}
          dataKey={(day: DayBar) => day.values[place]}
          stackId="day"
          fill={colour}
          stroke="var(--color-card)"
          strokeWidth={0.5}
          radius={series.length === 1 ? [2, 2, 0, 0] : 0}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
