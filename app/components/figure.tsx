import type { ReactNode } from "react";
import { formatCount, plural, UNMEASURED } from "../../lib/text/format";

/** A term whose definition shows on hover, tap or focus. */
export function Hint({ text, children }: { text?: string; children: ReactNode }) {
  if (!text) return children;
  return (
    <button type="button" className="hint" data-hint={text}>
      {children}
    </button>
  );
}

export const SMALL_SAMPLE = 5;

export function Unmeasured({ why = "Unmeasured: no record gives this figure." }: { why?: string }) {
  const text = why.replaceAll("`", "");
  return (
    <span role="img" aria-label={text} data-hint={text} className="cursor-help text-soft">
      {UNMEASURED}
    </span>
  );
}

/** Stands under a count of confirmed escapes. */
export function Suspected({ count }: { count: number | undefined }) {
  if (!count) return null;
  return (
    <span data-hint="Not counted until the steward confirms it." className="block text-[11px] text-warn">
      +{formatCount(count)} suspected
    </span>
  );
}

interface Props {
  value: number | null;
  format?: (value: number) => string;
  /** Why it may be unmeasured. */
  why?: string;
  /** How many items it rests on. A small sample is shown faint, with its size. */
  n?: number;
}

export function Figure({ value, format = formatCount, why, n }: Props) {
  if (value === null) return <Unmeasured why={why} />;
  if (n === undefined) return format(value);
  if (n >= SMALL_SAMPLE) return <span data-hint={`From ${plural(n, "item")}.`}>{format(value)}</span>;
  return (
    <span data-hint={`From only ${plural(n, "item")}.`} className="font-normal text-soft">
      <span className="mr-1.5 text-[10px] leading-none">n={n}</span>
      {format(value)}
    </span>
  );
}
