"use client";
import { CartesianGrid, ErrorBar, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { DotLink, type Target } from "./dot-link";
import type { Series } from "./legend";
import { AXIS, GRID, roundUp, TEXT, tickOf, type Unit } from "./style";

interface TradeOff extends Series, Target {
  x: number;
  y: number;
  /** How far the interval reaches below and above. Null with too few items. */
  xReach: [number, number] | null;
  yReach: [number, number] | null;
  /** Short, since it stands beside the dot. */
  label: string;
}

interface MarkProps {
  cx?: number;
  cy?: number;
  point: TradeOff;
  /** Where its label stands. */
  isBelow: boolean;
  isLeft: boolean;
}

function Mark({ cx = 0, cy = 0, point, isBelow, isLeft }: MarkProps) {
  const isSure = point.xReach !== null;
  return (
    <DotLink href={point.href} hint={point.hint}>
      <circle cx={cx} cy={cy} r={14} fill="transparent" />
      <circle
        cx={cx}
        cy={cy}
        r={isSure ? 7 : 4}
        fill={isSure ? point.colour : "var(--color-card)"}
        stroke={point.colour}
        strokeWidth={2}
      />
      <text
        x={isLeft ? cx - 9 : cx + 9}
        textAnchor={isLeft ? "end" : "start"}
        y={isBelow ? cy + 17 : cy - 9}
        {...TEXT}
        fill="var(--color-ink)"
        stroke="var(--color-card)"
        strokeWidth={3}
        paintOrder="stroke"
      >
        {point.label}
      </text>
    </DotLink>
  );
}

export function TradeOffChart({ points, unit, xLabel }: { points: TradeOff[]; unit: Unit; xLabel: string }) {
  const farthest = Math.max(...points.map(({ x, xReach }) => x + (xReach?.[1] ?? 0)));
  return (
    <ScatterChart
      responsive
      width="100%"
      height={300}
      accessibilityLayer={false}
      margin={{ top: 20, right: 36, bottom: 14 }}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        domain={[0, roundUp]}
        tickCount={6}
        tickFormatter={tickOf(unit)}
        label={{ ...TEXT, value: xLabel, position: "insideBottom", offset: -10 }}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        domain={[0, (reach: number) => roundUp(Math.max(reach, 0.5))]}
        tickCount={6}
        width={52}
        tickFormatter={tickOf("mean")}
        label={{ ...TEXT, value: "Fix rounds per item", angle: -90, position: "insideLeft", textAnchor: "middle" }}
      />
      {/* Neighbours put their labels on different sides. */}
      {points
        .toSorted((a, b) => a.x - b.x)
        .map((point, place) => (
          <Scatter
            key={point.name}
            data={[point]}
            isAnimationActive={false}
            shape={({ cx, cy }) => (
              <Mark
                cx={cx}
                cy={cy}
                point={point}
                isBelow={place % 2 === 1 && point.y > 0}
                isLeft={point.x > farthest * 0.7}
              />
            )}
          >
            {point.xReach && <ErrorBar dataKey="xReach" direction="x" width={3} stroke={point.colour} />}
            {point.yReach && <ErrorBar dataKey="yReach" direction="y" width={3} stroke={point.colour} />}
          </Scatter>
        ))}
    </ScatterChart>
  );
}
