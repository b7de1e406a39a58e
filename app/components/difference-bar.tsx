import type { Difference } from "../../lib/stats/interval";
import { TONES, type Tone } from "./badge";

interface Props extends Pick<Difference, "value" | "interval"> {
  tone: Tone;
  className: string;
  /** From a value to its distance from zero. */
  scale?(value: number): number;
}

/** The interval of a difference, around a line at zero. */
export function DifferenceBar({ value, interval, tone, className, scale = (amount) => amount }: Props) {
  if (!interval) return null;
  const { low, high } = interval;
  const reach = Math.max(-scale(low), scale(high)) * 1.1 || 1;
  const place = (amount: number) => `${50 + (scale(amount) / reach) * 50}%`;
  return (
    <svg aria-hidden="true" className={`h-6 ${className} ${TONES[tone]}`}>
      <line x1="50%" x2="50%" y2="100%" className="stroke-soft" />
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
