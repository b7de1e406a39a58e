import type { ReactNode } from "react";

interface Props {
  href: string;
  /** The file's name, where the response gives none. */
  file?: string;
  /** What it holds, for a screen reader. */
  of: string;
  children: ReactNode;
}

export function Download({ href, file = "", of, children }: Props) {
  return (
    <a href={href} download={file} className="button">
      <svg aria-hidden="true" viewBox="0 0 16 16" className="size-3.5 fill-none stroke-soft stroke-[1.5]">
        <path d="M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11" strokeLinecap="round" strokeLinejoin="round" />
      </svg>
      {children}
      <span className="sr-only">: download {of}</span>
    </a>
  );
}
