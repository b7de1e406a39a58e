import type { ReactNode } from "react";
import { isUserError } from "../../lib/util";
import { Empty } from "./card";
import { Link } from "./link";
import { type View, viewOf } from "./view";

/** Pages that show one thing, and cannot stand without their parameters. */
const LISTS: Record<string, string> = { "/item": "/items", "/launch": "/launches" };

interface PageProps {
  searchParams: Promise<Record<string, string | string[]>>;
}

/** A page's default export. A `UserError` from the address or from `render` becomes a message. */
export function pageOf(path: string, render: (view: View) => ReactNode | Promise<ReactNode>) {
  return async function Page({ searchParams }: PageProps) {
    const pairs = Object.entries(await searchParams).flatMap(([key, values]) =>
      [values].flat().map((value) => [key, value]),
    );
    try {
      return await render(viewOf(path, new URLSearchParams(pairs)));
    } catch (error) {
      if (!isUserError(error)) throw error;
      return (
        <Empty level="h1" title="This address cannot be shown">
          <p role="alert">{error.message}</p>
          <Link href={LISTS[path] ?? path} className="button">
            Start over
          </Link>
        </Empty>
      );
    }
  };
}
