import type { ReactNode } from "react";
import { FilterBar } from "./filter-bar";
import { filterChoices } from "./filter-choices";
import type { View } from "./view";

interface Props {
  title: ReactNode;
  /** Shows the filters. */
  view?: View;
  /** What the page covers when the address names no period. */
  defaultPeriod?: string;
  actions?: ReactNode;
  /** The page's answer, in a sentence. */
  children?: ReactNode;
}

export function PageHeader({ title, view, defaultPeriod = "All time", actions, children }: Props) {
  return (
    <div className="mb-1 space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
        <div className="flex max-w-full flex-wrap items-center gap-2 print:hidden">
          {view && <FilterBar {...filterChoices(view, defaultPeriod)} />}
          {actions}
        </div>
      </div>
      {children && (
        <p className="max-w-4xl text-[15px] leading-relaxed text-soft *:[strong]:font-medium *:[strong]:text-ink">
          {children}
        </p>
      )}
    </div>
  );
}
