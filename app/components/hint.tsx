import type { ReactNode } from "react";

/** A term whose definition shows on hover, tap or focus. */
export function Hint({ text, children }: { text?: string; children: ReactNode }) {
  if (!text) return children;
  return (
    <button type="button" className="hint" data-hint={text}>
      {children}
    </button>
  );
}
