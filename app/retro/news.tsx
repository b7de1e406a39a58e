import type { News } from "../../lib/reports/retro/news";
import { itemParameters } from "../components/address";
import { Card, List } from "../components/card";
import { Disclosure } from "../components/disclosure";
import { Link } from "../components/link";
import type { RetroProps } from "./in-period";

const IN_VIEW = 6;

export function WhatChanged({ view, retro: { news } }: RetroProps) {
  if (!news.length) return null;
  const hrefOf = ({ item, proposal }: News) =>
    item ? view.href("/item", itemParameters(item)) : proposal && `${view.href("/proposals")}#${proposal.id}`;
  const entries = news.map((one, index) => {
    const href = hrefOf(one);
    return (
      <li key={index} className="text-[13px]">
        {href ? (
          <Link href={href} className="quiet-link">
            {one.sentence}
          </Link>
        ) : (
          one.sentence
        )}
      </li>
    );
  });
  return (
    <Card title="What changed" flush>
      <List>
        {entries.slice(0, IN_VIEW)}
        {entries.length > IN_VIEW && (
          <li>
            <Disclosure summary={`${entries.length - IN_VIEW} more`}>
              <ul className="space-y-3">{entries.slice(IN_VIEW)}</ul>
            </Disclosure>
          </li>
        )}
      </List>
    </Card>
  );
}
