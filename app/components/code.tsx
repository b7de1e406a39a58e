"use client";
import { useState } from "react";

/** By a line's first character, as in a patch. */
const MARKS: Record<string, string> = { "+": "text-good", "-": "text-bad", "#": "text-soft", "@": "text-soft" };

/** Text to paste, with a button that copies it. `isMarked` colours comments and changed lines. */
export function Code({ text, label, isMarked }: { text: string; label: string; isMarked?: boolean }) {
  const [copied, setCopied] = useState<string>();
  const marked = () =>
    text.split(/^/m).map((line, index) => (
      <span key={index} className={MARKS[line.charAt(0)]}>
        {line}
      </span>
    ));
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-wash p-2 text-left text-ink">
      <pre className="min-w-0 grow p-1.5 text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
        {isMarked ? marked() : text}
      </pre>
      <button
        type="button"
        className="button"
        onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
      >
        <span aria-live="polite">{copied === text ? "Copied" : "Copy"}</span>
        <span className="sr-only"> {label}</span>
      </button>
    </div>
  );
}
