import type { ReactNode } from "react";

export const TONES = {
  neutral: "text-soft",
  accent: "text-accent",
  good: "text-good",
  warn: "text-warn",
  bad: "text-bad",
} as const;

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", hint, children }: { tone?: Tone; hint?: string; children: ReactNode }) {
  return (
    <span data-hint={hint} className={`badge ${TONES[tone]}`}>
      {children}
    </span>
  );
}
