import type { News } from "../../lib/retro/news";
import { itemParameters } from "../components/address";
import { Card, List } from "../components/card";
import { Link } from "../components/link";
import type { RetroProps } from "./in-period";

const MOST_NEWS = 6;

export function WhatChanged({ view, retro: { news } }: RetroProps) {
  if (!news.length) return null;
  const hrefOf = ({ item, proposal }: News) =>
    item ? view.href("/item", itemParameters(item)) : proposal && `${view.href("/proposals")}#${proposal.id}`;
  return (
    <Card title="What changed" note={news.length > MOST_NEWS && `The first ${MOST_NEWS} of ${news.length}.`} flush>
      <List>
        {news.slice(0, MOST_NEWS).map((one, index) => {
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
        })}
      </List>
    </Card>
  );
}
