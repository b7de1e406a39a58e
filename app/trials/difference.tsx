import type { Difference } from "../../lib/stats/interval";
import { Hint, Unmeasured } from "../components/figure";

interface Props {
  label: string;
  hint: string;
  difference: Difference | null;
  format(value: number): string;
  /** From a value to its distance from "no difference". */
  scale?(value: number): number;
  /** Why it may be unmeasured. */
  why: string;
}

const TINTS = { lower: "tone-good", higher: "tone-bad", unclear: "tone-neutral" } as const;

/** The share of the track's width that the farther end takes, from the middle. */
const REACH = 47;

function Track({ difference, scale = (value) => value }: Pick<Props, "scale"> & { difference: Difference }) {
  const { value, interval, direction } = difference;
  if (!interval) return <span className="block text-center text-xs text-soft">too few for an interval</span>;
  const farthest = Math.max(-scale(interval.low), scale(interval.high)) || 1;
  const place = (at: number) => 50 + (scale(at) / farthest) * REACH;
  const span = { left: `${place(interval.low)}%`, right: `${100 - place(interval.high)}%` };
  return (
    <span aria-hidden="true" className={`relative block h-6 ${TINTS[direction]}`}>
      <span className="absolute inset-x-0 top-1/2 border-t" />
      <span className="absolute top-2 h-2 rounded-full bg-(--tint)/40" style={span} />
      <span className="absolute inset-y-0 left-1/2 border-l border-soft" />
      <span className="absolute top-1.5 -ml-1.5 size-3 rounded-full bg-(--tint)" style={{ left: `${place(value)}%` }} />
    </span>
  );
}

/** The lower arm against the table's, as a dot in its interval. The upright line is "no difference". */
export function DifferenceRow({ label, hint, difference, format, scale, why }: Props) {
  const interval = difference?.interval;
  return (
    <div className="grid grid-cols-[1fr_auto] items-center gap-x-4 text-[13px] sm:grid-cols-[9.5rem_1fr_11rem]">
      <dt className="text-soft">
        <Hint text={hint}>{label}</Hint>
      </dt>
      <dd className="max-sm:order-last max-sm:col-span-2">
        {difference && <Track difference={difference} scale={scale} />}
      </dd>
      <dd className="text-right tabular-nums">
        <span className="font-medium">{difference ? format(difference.value) : <Unmeasured why={why} />}</span>
        {interval && (
          <span className="block text-xs text-soft">
            {format(interval.low)} to {format(interval.high)}
          </span>
        )}
      </dd>
    </div>
  );
}
