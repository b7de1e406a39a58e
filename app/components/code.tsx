"use client";
import { useState } from "react";

/** By a line's first character. A patch's comments repeat the cards beside it, so each gets one line. */
const MARKS: Record<string, string> = {
  "+": "text-good",
  "-": "text-bad",
  "#": "block overflow-hidden text-ellipsis whitespace-pre text-soft",
  "@": "text-soft",
};

/** Text to paste, with a button that copies it. */
export function Code({ text, label, isPatch }: { text: string; label: string; isPatch?: boolean }) {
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
        {isPatch ? marked() : text}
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
