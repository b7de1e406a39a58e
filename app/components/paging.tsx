import { formatCount } from "../../lib/text/format";
import { Link } from "./link";
import type { View } from "./view";

/** The rows of the page that the address names, and the links to its neighbours. */
export function paged<Row>(view: View, all: Row[], size: number) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(Math.max(Math.trunc(Number(view.query.page)) || 1, 1), pages);
  const start = (page - 1) * size;
  const rows = all.slice(start, start + size);
  const pager = pages > 1 && (
    <nav aria-label="Pages of the list" className="flex items-center gap-2 px-4 py-3 text-xs text-soft sm:px-5">
      <span className="grow tabular-nums">
        {formatCount(start + 1)} to {formatCount(start + rows.length)} of {formatCount(all.length)}
      </span>
      {page > 1 && (
        <Link href={view.here({ page: page - 1 })} className="button">
          Previous
        </Link>
      )}
      {page < pages && (
        <Link href={view.here({ page: page + 1 })} className="button">
          Next
        </Link>
      )}
    </nav>
  );
  return { rows, pager };
}
