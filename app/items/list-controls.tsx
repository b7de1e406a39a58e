import Form from "next/form";
import type { ReactNode } from "react";
import { Download, Link, Tabs } from "../components/link";
import type { View } from "../components/view";

const LISTS = { items: "Items", launches: "Launches" } as const;

/** The address of this list's download, with the same search, order and filters. */
const downloadOf = (view: View, list: string) => view.here({ page: null }).replace(`/${list}`, `/download/${list}`);

/** A narrowing that another page's link asked for, with the way out of it. */
export function Narrowing({ view, name, label }: { view: View; name: string; label: string }) {
  if (!view.query[name]) return null;
  return (
    <Link href={view.here({ [name]: null, page: null })} className="button border-accent">
      <span className="truncate">{label}</span>
      <span role="img" aria-label="remove">
        ×
      </span>
    </Link>
  );
}

export function ListControls({ view, list, children }: { view: View; list: keyof typeof LISTS; children: ReactNode }) {
  const { q, page: _, ...kept } = view.query;
  const tabs = Object.entries(LISTS).map(([name, label]) => ({
    label,
    href: view.href(`/${name}`, { setting: kept.setting }),
    isCurrent: name === list,
  }));
  return (
    <div className="flex flex-wrap items-center gap-2 print:hidden">
      <Tabs label="List" tabs={tabs} />
      <Form action={`/${list}`} prefetch={false} className="max-w-80 grow basis-40">
        {Object.entries(kept).map(([name, value]) => (
          <input key={name} type="hidden" name={name} value={value} />
        ))}
        <input
          type="search"
          name="q"
          defaultValue={q}
          aria-label={`Search ${list}`}
          placeholder="Search"
          className="field w-full"
        />
      </Form>
      {children}
      <span className="ml-auto">
        <Download href={downloadOf(view, list)} of={list}>
          CSV
        </Download>
      </span>
    </div>
  );
}

export const settingInWords = ({ query }: View): string =>
  (query.setting ?? "").replace(/^claude-| null$/g, "").replace(/^null/, "unknown model");

export function matchesSearch({ query }: View, ...texts: (string | null)[]): boolean {
  const wanted = query.q?.trim().toLowerCase();
  return !wanted || texts.some((text) => text?.toLowerCase().includes(wanted));
}
