import type { Item } from "../../lib/model";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { LEFT_OUT } from "../../lib/reports/rule/wording";
import { plural } from "../../lib/text/format";
import { groupBy } from "../../lib/util";
import { Disclosure } from "../components/disclosure";
import { ItemLink, Link } from "../components/link";
import type { View } from "../components/view";

const MOST_NAMED = 12;

function ItemGroup({ view, label, items, href }: { view: View; label: string; items: Item[]; href?: string }) {
  const more = `${items.length - MOST_NAMED} more`;
  return (
    <div className="text-[13px]">
      <p className="text-xs text-soft">{label}</p>
      <p className="mt-1 flex flex-wrap gap-x-3 gap-y-1.5">
        {items.slice(0, MOST_NAMED).map((item) => (
          <ItemLink key={item.id} view={view} item={item} />
        ))}
        {items.length > MOST_NAMED && (href ? <Link href={href}>{more}</Link> : more)}
      </p>
    </div>
  );
}

export function Evidence({ view, proposal }: { view: View; proposal: Proposal }) {
  const { id, counted, leftOut, liveEscapes } = proposal;
  const escaped = [...groupBy(liveEscapes, ({ item }) => item).keys()];
  const summary = `${plural(counted.length, "item")} counted${leftOut.length ? `, ${leftOut.length} left out` : ""}`;
  return (
    <Disclosure summary={summary}>
      {counted.length > 0 && (
        <ItemGroup
          view={view}
          label="Counted"
          items={counted.map(({ item }) => item)}
          href={view.href("/items", { proposal: id })}
        />
      )}
      {escaped.length > 0 && <ItemGroup view={view} label="With a confirmed or suspected escape" items={escaped} />}
      {[...groupBy(leftOut, ({ reason }) => reason)].map(([reason, stints]) => (
        <ItemGroup
          key={reason}
          view={view}
          label={`Left out, as ${LEFT_OUT[reason]}`}
          items={stints.map(({ stint }) => stint.item)}
        />
      ))}
    </Disclosure>
  );
}
