import { Link } from "./link";

interface Props {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
}

export function Tabs({ label, tabs }: Props) {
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
