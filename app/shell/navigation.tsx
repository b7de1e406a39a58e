"use client";
import { usePathname, useSearchParams } from "next/navigation";
import { addressOf, filtersIn } from "../components/address";
import { Link } from "../components/link";

const PAGES = [
  { label: "Retro", paths: ["/"] },
  { label: "Compare", paths: ["/compare"] },
  { label: "Trials", paths: ["/trials"] },
  { label: "Proposals", paths: ["/proposals"] },
  { label: "Escapes", paths: ["/escapes"] },
  { label: "Items", paths: ["/items", "/item", "/launches", "/launch"] },
  { label: "Routing", paths: ["/routing"] },
  { label: "Sources", paths: ["/sources"] },
] as const;

export function Navigation() {
  const current = usePathname();
  const filters = filtersIn(Object.fromEntries(useSearchParams()));
  return (
    <>
      <Link href="/" className="flex h-13 items-center gap-2 text-[15px] font-semibold tracking-tight">
        <span className="size-6 bg-[url(/icon.svg)]" />
        Seatwise
      </Link>
      <nav
        aria-label="Pages"
        className="grid-cols-4 text-center max-md:order-last max-md:w-full max-md:justify-between max-sm:grid sm:flex md:gap-3 lg:gap-5"
      >
        {PAGES.map(({ label, paths }) => (
          <Link
            key={label}
            href={addressOf(paths[0], filters)}
            aria-current={paths.some((path) => path === current) ? "page" : undefined}
            className="-mb-px border-b-2 border-transparent py-2.5 text-xs font-medium text-soft hover:text-ink aria-[current]:border-accent aria-[current]:text-ink sm:text-sm md:py-4"
          >
            {label}
          </Link>
        ))}
      </nav>
    </>
  );
}
