import NextLink from "next/link";
import type { ComponentProps } from "react";
import type { Item } from "../../lib/model";
import { itemParameters } from "./address";
import type { View } from "./view";

/** Nothing is fetched ahead: a table holds hundreds of links, and each page is computed when asked for. */
export function Link({ className = "link", ...props }: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} className={className} {...props} />;
}

export function ItemLink({ view, item }: { view: View; item: Item }) {
  return (
    <Link href={view.href("/item", itemParameters(item))} className="quiet-link font-medium">
      {item.id}
    </Link>
  );
}
