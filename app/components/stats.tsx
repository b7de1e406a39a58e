import type { ReactNode } from "react";
import { Hint } from "./figure";
import { Link } from "./link";

/** A strip of headline figures: each child is a `Stat`. */
export function Stats({ children }: { children: ReactNode }) {
  return (
    <div className="card overflow-hidden">
      <dl className="-mt-px -ml-px flex flex-wrap">{children}</dl>
    </div>
  );
}

interface Props {
  label: string;
  hint?: string;
  /** Where the items behind it are. */
  href?: string;
  /** A quiet line under the figure. */
  note?: ReactNode;
  children: ReactNode;
}

export function Stat({ label, hint, href, note, children }: Props) {
  return (
    <div className="min-w-0 grow basis-40 border-t border-l px-4 py-4 sm:px-5">
      <dt className="text-xs font-medium text-soft">
        <Hint text={hint}>{label}</Hint>
      </dt>
      <dd className="mt-1.5 text-[26px] leading-8 font-semibold tracking-tight">
        {href ? (
          <Link href={href} className="hover:text-accent">
            {children}
          </Link>
        ) : (
          children
        )}
      </dd>
      {note && <dd className="mt-1 text-xs text-soft">{note}</dd>}
    </div>
  );
}

/** Small labelled values inside a card: each child is a `Fact`. */
export function Facts({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-[repeat(auto-fit,minmax(7.5rem,1fr))] gap-x-5 gap-y-3">{children}</dl>;
}

export function Fact({ label, hint, note, children }: Omit<Props, "href">) {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-soft">
        <Hint text={hint}>{label}</Hint>
      </dt>
      <dd className="mt-1 font-medium tabular-nums">{children}</dd>
      {note && <dd className="mt-0.5 text-xs text-soft">{note}</dd>}
    </div>
  );
}
