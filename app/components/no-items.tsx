import { Empty } from "./card";
import { Link } from "./link";
import type { View } from "./view";

export function HowToGetItems() {
  return (
    <>
      Put a line such as <code className="text-ink">Item: cart-total</code> in each subagent's brief, or do each piece
      of work on a branch of its own. Fix rounds, escapes and proposals follow from items.
    </>
  );
}

/** Tells a filter that matches nothing from a team that has no items. */
export function NoItems({ view, path }: { view: View; path: string }) {
  if (!view.team.items.length) {
    return (
      <Empty title="No items yet">
        <p>
          <HowToGetItems />
        </p>
      </Empty>
    );
  }
  return (
    <Empty title="No item matches">
      <Link href={path} className="button">
        Clear the filters
      </Link>
    </Empty>
  );
}
