import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  /** One quiet line under the title. */
  note?: ReactNode;
  actions?: ReactNode;
  /** The content runs to the card's edges, as a table or a list does. */
  flush?: boolean;
  id?: string;
  children: ReactNode;
}

export function Card({ title, note, actions, flush, id, children }: Props) {
  return (
    <section id={id} className="card flex scroll-mt-4 flex-col">
      <div className="flex items-start justify-between gap-3 px-4 pt-4 pb-3 sm:px-5">
        <div className="min-w-0">
          <h2 className="font-semibold">{title}</h2>
          {note && <p className="mt-0.5 text-xs leading-relaxed text-soft">{note}</p>}
        </div>
        {actions && <div className="-my-1 flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      <div className={flush ? "pb-1" : "grow space-y-3 px-4 pb-4 sm:px-5"}>{children}</div>
    </section>
  );
}

/** Cards side by side, where there is room. One alone takes the whole width. */
export function Columns({ children }: { children: ReactNode }) {
  return <div className="grid auto-cols-fr gap-4 empty:hidden lg:grid-flow-col print:grid-flow-col">{children}</div>;
}

/** The rows of a flush card: each child is an `li`. */
export function List({ children }: { children: ReactNode }) {
  return <ul className="@container *:border-t *:px-4 *:py-3 sm:*:px-5">{children}</ul>;
}

interface EmptyProps {
  title: string;
  level?: "h1" | "h2";
  children: ReactNode;
}

/** Stands where there is nothing to show, and says how to get something. */
export function Empty({ title, level: Heading = "h2", children }: EmptyProps) {
  return (
    <section className="card px-5 py-12 text-center">
      <Heading className="text-base font-semibold">{title}</Heading>
      <div className="mx-auto mt-2 max-w-xl space-y-4 leading-relaxed text-soft">{children}</div>
    </section>
  );
}

export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  return (
    <details>
      <summary className="w-fit py-1 text-[13px] font-medium text-soft hover:text-ink">{summary}</summary>
      <div className="mt-2 space-y-3">{children}</div>
    </details>
  );
}
