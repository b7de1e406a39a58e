import type { ReactNode } from "react";
import { maxBy, sumBy } from "../../lib/util";
import { Link } from "../components/link";

interface ListedBar {
  key: string;
  label: ReactNode;
  figure: ReactNode;
  href: string;
  parts: { value: number; colour: string; hint?: string }[];
}

const totalOf = ({ parts }: ListedBar) => sumBy(parts, ({ value }) => value);

/** Labelled bars on one scale. Plain markup, so that it prints, wraps and reads aloud as a list. */
export function BarList({ bars }: { bars: ListedBar[] }) {
  const longest = maxBy(bars, totalOf);
  const scale = (longest && totalOf(longest)) || 1;
  return (
    <ul className="space-y-2.5">
      {bars.map(({ key, label, figure, href, parts }) => (
        <li key={key}>
          <Link href={href} className="group block text-[13px]">
            <span className="flex items-baseline justify-between gap-3">
              <span className="truncate group-hover:text-accent">{label}</span>
              <span className="shrink-0 font-medium tabular-nums">{figure}</span>
            </span>
            <span className="mt-1 flex h-2 overflow-hidden rounded-xs bg-wash">
              {parts.map(({ value, colour, hint }) => (
                <span
                  key={colour}
                  data-hint={hint}
                  style={{ width: `${(value / scale) * 100}%`, background: colour }}
                />
              ))}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
