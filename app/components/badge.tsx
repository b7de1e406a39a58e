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
