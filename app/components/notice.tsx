import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div className={`rounded-lg border border-(--tint)/30 bg-(--tint)/8 px-4 py-2.5 ${TONES[tone]}`}>
      <div className="text-[13px] leading-relaxed text-ink">{children}</div>
    </div>
  );
}
