"use client";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";

export interface Target {
  href: string;
  hint: string;
}

/** Makes a mark in a chart lead to the records behind it. */
export function DotLink({ href, hint, tabIndex, children }: Target & { tabIndex?: number; children: ReactNode }) {
  const router = useRouter();
  return (
    <a
      href={href}
      aria-label={hint}
      data-hint={hint}
      tabIndex={tabIndex}
      className="hover:opacity-70"
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        router.push(href);
      }}
    >
      {children}
    </a>
  );
}
