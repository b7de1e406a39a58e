import { type Comparison, compareWithinSeat } from "../../lib/reports/compare/comparison";
import { answerComparison } from "../../lib/reports/trials/compare-answer";
import { formatSetting } from "../../lib/text/format";
import { Notice } from "../components/badge";
import { Columns } from "../components/card";
import { Link, Tabs } from "../components/link";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { TrialLines } from "../trials/trial-lines";
import { HeadToHead } from "./head-to-head";
import { ItemDots, TokenClasses, TradeOffs } from "./pictures";
import { type CompareProps, projectIn } from "./side";
import { SidesTable } from "./sides-table";
import { SizesTable } from "./sizes-table";

export const metadata = { title: "Compare" };

function ClassTabs({ view, comparison: { project, projects, seat, seats, tier, tiers } }: CompareProps) {
  const here = { ...projectIn(view, project), across: project ? null : "projects" };
  const projectTabs = [...projects, null].map((one) => ({
    label: one?.name ?? "Projects pooled",
    href: view.href("/compare", { project: one?.id ?? null, seat, tier: null, across: one ? null : "projects" }),
    isCurrent: one === project,
  }));
  const seatTabs = seats.map((label) => ({
    label,
    href: view.href("/compare", { ...here, seat: label, tier: null }),
    isCurrent: label === seat,
  }));
  const tierTabs = [...tiers, null].map((one) => ({
    label: one ?? "Tiers pooled",
    href: view.href("/compare", { ...here, seat, tier: one, pool: one ? null : "tiers" }),
    isCurrent: one === tier,
  }));
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-2">
      {projects.length > 1 && <Tabs label="Project" tabs={projectTabs} />}
      <Tabs label="Seat" tabs={seatTabs} />
      {tiers.length > 0 && <Tabs label="Tier" tabs={tierTabs} />}
    </div>
  );
}

const classOf = ({ seat, tier }: Comparison) => (tier ? `${seat} on ${tier} items` : seat);

export default pageOf("/compare", (view) => {
  const comparison = compareWithinSeat(view.team, view.filter, {
    poolTiers: view.query.pool === "tiers",
    poolProjects: view.query.across === "projects",
  });
  if (!comparison) {
    return (
      <>
        <PageHeader title="Compare settings" view={view} />
        <NoItems view={view} path="/compare" />
      </>
    );
  }
  const { sides } = comparison;
  const { trials, match, contrasts, sentences, notes } = answerComparison(
    view.team,
    comparison,
    view.query.first,
    view.query.second,
  );
  const [[answer, ...rest], pair] = [sentences, match?.pair];
  const props = { view, comparison };
  return (
    <>
      <PageHeader title={`Compare: ${classOf(comparison)}`} view={view} without={["seat", "tier"]}>
        <strong>{answer}</strong> {rest.join(" ")}
        {!answer && sides[0] && (
          <strong>Only {formatSetting(sides[0].setting)} has run here, so there is nothing to compare yet.</strong>
        )}{" "}
        {!trials.length && <Link href={view.href("/trials")}>See the trials worth running.</Link>}
      </PageHeader>
      <ClassTabs {...props} />
      <TrialLines
        view={view}
        results={trials}
        note="A coin chose each item's setting, so a clear difference is the setting's own."
      />
      {match && <p className="text-[13px] leading-relaxed text-soft">{notes.join(" ")}</p>}
      {comparison.projectsDiffer && (
        <Notice tone="warn">
          These settings worked in different projects, so a difference may come from the work. Choose one project.
        </Notice>
      )}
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
      <SizesTable {...props} />
      <TokenClasses {...props} />
    </>
  );
});
