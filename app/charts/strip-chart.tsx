"use client";
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { DotLink, type Target } from "./dot-link";
import type { Series } from "./legend";
import { AXIS, GRID, tickOf, type Unit } from "./style";

interface Strip extends Series {
  dots: (Target & { x: number; isHollow: boolean })[];
}

const GOLDEN_RATIO = 0.618;

/** Spreads the dots of a strip evenly over its height, the same way every time. */
const spread = (index: number) => (((index * GOLDEN_RATIO + 0.5) % 1) - 0.5) * 0.55;

/** 1, 3, 10, 30 and so on, around the values. Spending is skewed, so one runaway item would flatten a linear scale. */
function logTicks(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high) + 1; power++)
    ticks.push(10 ** power, 3 * 10 ** power);
  return ticks.slice(
    ticks.findLastIndex((tick) => tick <= low),
    ticks.findIndex((tick) => tick > high) + 1,
  );
}

/** Every dot must be above zero. */
export function StripChart({ strips, unit }: { strips: Strip[]; unit: Unit }) {
  const ticks = logTicks(strips.flatMap(({ dots }) => dots.map(({ x }) => x)));
  return (
    <ScatterChart
      responsive
      width="100%"
      height={Math.max(320, strips.length * 56)}
      accessibilityLayer={false}
      margin={{ right: 16 }}
    >
      <CartesianGrid {...GRID} horizontal={false} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        scale="log"
        domain={[ticks[0] ?? 1, ticks.at(-1) ?? 1]}
        ticks={ticks}
        tickFormatter={tickOf(unit)}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        reversed
        width={84}
        interval={0}
        domain={[-0.5, strips.length - 0.5]}
        ticks={strips.map((_, place) => place)}
        tickFormatter={(place: number) => strips[place]?.name ?? ""}
      />
      {strips.map(({ name, colour, dots }, place) => (
        <Scatter
          key={name}
          data={dots.map((dot, index) => ({ ...dot, y: place + spread(index) }))}
          isAnimationActive={false}
          shape={({ cx, cy, payload }) => (
            // The list of items is the keyboard's way to them: hundreds of stops here would trap it.
            <DotLink href={payload.href} hint={payload.hint} tabIndex={-1}>
              <circle cx={cx} cy={cy} r={4} fill={colour} fillOpacity={payload.isHollow ? 0 : 0.7} stroke={colour} />
            </DotLink>
          )}
        />
      ))}
    </ScatterChart>
  );
}
