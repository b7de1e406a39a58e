"use client";
import { useState } from "react";

/** Text to paste, with a button that copies it. */
export function Code({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-wash p-2 text-left text-ink">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <pre tabIndex={0} className="max-h-96 min-w-0 grow overflow-auto p-1.5 text-xs leading-5">
        {text}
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
