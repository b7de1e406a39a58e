import type { ReactNode } from "react";

export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  return (
    <details>
      <summary className="w-fit py-1 text-[13px] font-medium text-soft hover:text-ink">{summary}</summary>
      <div className="mt-2 space-y-3">{children}</div>
    </details>
  );
}
