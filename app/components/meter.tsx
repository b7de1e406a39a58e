import { TONES, type Tone } from "./badge";

interface Props {
  value: number;
  max: number;
  /** What the bar says, for those who cannot see it. */
  label: string;
  tone?: Tone;
}

export function Meter({ value, max, label, tone = "accent" }: Props) {
  return (
    <span role="img" aria-label={label} className={`block h-1.5 min-w-16 rounded-full bg-line ${TONES[tone]}`}>
      <span
        className="block h-full rounded-full bg-(--tint)"
        style={{ width: `${Math.min(value / (max || 1), 1) * 100}%` }}
      />
    </span>
  );
}
