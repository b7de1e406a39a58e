import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { citeItem, type Item, itemIdsOf, itemNamed, type Launch, nameOfItem, type Part } from "../../lib/model";
import { plural } from "../../lib/text/format";
import { itemParameters } from "./address";
import { Unmeasured } from "./figure";
import type { View } from "./view";

/** Nothing is fetched ahead: a table holds hundreds of links, and each page is computed when asked for. */
export function Link({ className = "link", ...props }: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} className={className} {...props} />;
}

export function ItemLink({ view, item }: { view: View; item: Item }) {
  const name = nameOfItem(item);
  return (
    <Link href={view.href("/item", itemParameters(item))} className="quiet-link font-medium">
      {name}
      {name !== item.id && <span className="text-xs font-normal text-soft"> {item.id}</span>}
    </Link>
  );
}

/** For a cell of a table, which a long title must not widen. */
export function ItemOfPart({ view, part }: { view: View; part: Pick<Part, "project" | "itemId"> }) {
  const item = itemNamed(view.team, part.project, part.itemId);
  if (!item) return <Unmeasured why="No record links it to an item." />;
  return (
    <span title={citeItem(item)} className="block max-w-64 truncate">
      <ItemLink view={view} item={item} />
    </span>
  );
}

/** A launch that worked on several items leads to its parts. */
export function ItemsOfLaunch({ view, launch }: { view: View; launch: Launch }) {
  const { length } = itemIdsOf(launch);
  if (length < 2) return <ItemOfPart view={view} part={launch} />;
  return (
    <Link href={view.href("/launch", { key: launch.key })} className="quiet-link">
      {plural(length, "item")}
    </Link>
  );
}

interface DownloadProps {
  href: string;
  /** The file's name, where the response gives none. */
  file?: string;
  /** What it holds, for a screen reader. */
  of: string;
  children: ReactNode;
}

export function Download({ href, file = "", of, children }: DownloadProps) {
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

interface TabsProps {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
}

export function Tabs({ label, tabs }: TabsProps) {
  return (
    <nav aria-label={label} className="flex w-fit max-w-full flex-wrap gap-0.5 rounded-lg border bg-wash p-0.5">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.isCurrent || undefined}
          className="max-w-full truncate rounded-md px-2.5 py-1 text-[13px] font-medium text-soft hover:text-ink aria-[current]:bg-card aria-[current]:text-ink aria-[current]:shadow-xs dark:aria-[current]:bg-edge"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
