import { stepToItems } from "../../lib/reports/outcomes/linkage";
import { Empty } from "./card";
import { Link } from "./link";
import { Prose } from "./prose";
import type { View } from "./view";

export function HowToGetItems({ view }: { view: View }) {
  return <Prose text={`${stepToItems(view.team)} Fix rounds, escapes and proposals follow from items.`} />;
}

/** Tells a filter that matches nothing from a team that has no items. */
export function NoItems({ view, path }: { view: View; path: string }) {
  if (!view.team.items.length) {
    return (
      <Empty title="No items yet">
        <p>
          <HowToGetItems view={view} />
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
