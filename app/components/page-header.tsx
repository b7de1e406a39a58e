import type { ReactNode } from "react";
import { FilterBar } from "./filter-bar";
import { type FilterOptions, filterChoices } from "./filter-choices";
import type { View } from "./view";

interface Props extends FilterOptions {
  title: ReactNode;
  /** Shows the filters. */
  view?: View;
  actions?: ReactNode;
  /** The page's answer, in a sentence. */
  children?: ReactNode;
}

export function PageHeader({ title, view, actions, children, ...options }: Props) {
  return (
    <div className="mb-1 space-y-3 sm:space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
        <div className="flex max-w-full flex-wrap items-center gap-2 print:hidden">
          {view && <FilterBar {...filterChoices(view, options)} />}
          {actions}
        </div>
      </div>
      {children && (
        <p className="text-[15px] text-pretty leading-relaxed text-soft *:[strong]:font-medium *:[strong]:text-ink">
          {children}
        </p>
      )}
    </div>
  );
}
