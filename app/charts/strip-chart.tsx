"use client";
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { DotLink, type Target } from "./dot-link";
import type { Series } from "./legend";
import { AXIS, GRID, tickOf, type Unit } from "./style";

export interface Strip extends Series {
  dots: (Target & { x: number; isHollow: boolean })[];
}

const GOLDEN_RATIO = 0.618;

/** Spreads the dots of a strip evenly over its height, the same way every time. */
const spread = (index: number) => (((index * GOLDEN_RATIO + 0.5) % 1) - 0.5) * 0.55;

export function StripChart({ strips, unit }: { strips: Strip[]; unit: Unit }) {
  return (
    <ScatterChart
      responsive
      width="100%"
      height={Math.max(300, strips.length * 56)}
      accessibilityLayer={false}
      margin={{ right: 16 }}
    >
      <CartesianGrid {...GRID} horizontal={false} />
      <XAxis {...AXIS} type="number" dataKey="x" tickFormatter={tickOf(unit)} />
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
