import { type Comparison, compareWithinSeat } from "../../lib/reports/compare/comparison";
import { choosePair, contrastSides, wordAnswer } from "../../lib/reports/compare/head-to-head";
import { formatSetting } from "../../lib/text/format";
import { Notice } from "../components/badge";
import { Columns } from "../components/card";
import { Link, Tabs } from "../components/link";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { HeadToHead } from "./head-to-head";
import { ItemDots, TokenClasses, TradeOffs } from "./pictures";
import type { CompareProps } from "./side";
import { SidesTable } from "./sides-table";

export const metadata = { title: "Compare" };

function ClassTabs({ view, comparison: { seat, seats, tier, tiers } }: CompareProps) {
  const seatTabs = seats.map((label) => ({
    label,
    href: view.href("/compare", { seat: label, tier: null }),
    isCurrent: label === seat,
  }));
  const tierTabs = [...tiers, null].map((one) => ({
    label: one ?? "Tiers pooled",
    href: view.href("/compare", { seat, tier: one, pool: one ? null : "tiers" }),
    isCurrent: one === tier,
  }));
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-2">
      <Tabs label="Seat" tabs={seatTabs} />
      {tiers.length > 0 && <Tabs label="Tier" tabs={tierTabs} />}
    </div>
  );
}

const classOf = ({ seat, tier }: Comparison) => (tier ? `${seat} on ${tier} items` : seat);

export default pageOf("/compare", (view) => {
  const comparison = compareWithinSeat(view.team, view.filter, { poolTiers: view.query.pool === "tiers" });
  if (!comparison) {
    return (
      <>
        <PageHeader title="Compare settings" view={view} />
        <NoItems view={view} path="/compare" />
      </>
    );
  }
  const { sides, measure } = comparison;
  const pair = choosePair(sides, view.query.first, view.query.second);
  const contrasts = pair ? contrastSides(pair, measure) : [];
  const [answer, ...rest] = pair ? wordAnswer(pair, contrasts, measure) : [];
  const props = { view, comparison };
  return (
    <>
      <PageHeader title={`Compare: ${classOf(comparison)}`} view={view} without={["seat", "tier"]}>
        <strong>{answer}</strong> {rest.join(" ")}
        {!pair && sides[0] && (
          <>
            <strong>Only {formatSetting(sides[0].setting)} has run here, so there is nothing to compare yet.</strong>{" "}
            <Link href={view.href("/trials")}>See the trials worth running.</Link>
          </>
        )}
      </PageHeader>
      <ClassTabs {...props} />
      {comparison.mixDiffers && (
        <Notice tone="warn">
          These settings worked on different mixes of tiers, so a difference may come from the work. Choose one tier.
        </Notice>
      )}
      <Columns>
        <TradeOffs {...props} />
        <ItemDots {...props} />
      </Columns>
      {pair && <HeadToHead sides={sides} pair={pair} contrasts={contrasts} />}
      {sides.length > 0 ? <SidesTable {...props} /> : <NoItems view={view} path="/compare" />}
      <TokenClasses {...props} />
    </>
  );
});
