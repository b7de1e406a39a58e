import type { Difference } from "../../lib/stats/interval";
import { DifferenceBar } from "../components/difference-bar";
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

const TONE_OF = { lower: "good", higher: "bad", unclear: "neutral" } as const;

/** The lower arm against the table's, as a dot in its interval. The upright line is "no difference". */
export function DifferenceRow({ label, hint, difference, format, scale, why }: Props) {
  const interval = difference?.interval;
  return (
    <div className="grid grid-cols-[1fr_auto] items-center gap-x-4 text-[13px] sm:grid-cols-[9.5rem_1fr_11rem]">
      <dt className="text-soft">
        <Hint text={hint}>{label}</Hint>
      </dt>
      <dd className="max-sm:order-last max-sm:col-span-2">
        {difference && (
          <DifferenceBar {...difference} tone={TONE_OF[difference.direction]} scale={scale} className="w-full" />
        )}
        {difference && !interval && (
          <span className="block text-xs text-soft sm:text-center">too few for an interval</span>
        )}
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
