import type { ReactNode } from "react";

export const TONES = {
  neutral: "tone-neutral",
  accent: "tone-accent",
  good: "tone-good",
  warn: "tone-warn",
  bad: "tone-bad",
} as const;

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", hint, children }: { tone?: Tone; hint?: string; children: ReactNode }) {
  return (
    <span data-hint={hint} className={`badge ${TONES[tone]}`}>
      {children}
    </span>
  );
}

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div className={`rounded-lg border border-(--tint)/30 bg-(--tint)/8 px-4 py-2.5 ${TONES[tone]}`}>
      <div className="text-[13px] leading-relaxed text-ink">{children}</div>
    </div>
  );
}
