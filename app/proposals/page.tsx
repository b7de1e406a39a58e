import { formatCount, plural } from "../../lib/format";
import type { Proposal } from "../../lib/rule/proposal";
import { proposalsOf } from "../../lib/rule/proposals";
import { reasonOf, titleOf } from "../../lib/rule/wording";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { paged } from "../components/paging";
import type { View } from "../components/view";
import { Changes } from "../routing/changes";
import { Trials } from "../routing/trials";
import { ExportCard } from "./export-card";
import { pickedOf } from "./picked";
import { ProposalCard } from "./proposal-card";
import { Selection } from "./selection";

export const metadata = { title: "Proposals" };

const PAGE_SIZE = 12;

function answerOf(ready: Proposal[], [closest]: Proposal[]): string {
  if (ready.length) return `${plural(ready.length, "change is", "changes are")} ready.`;
  if (closest) return `Nothing is ready. Closest is ${titleOf(closest)}. ${reasonOf(closest)}`;
  return "No lower setting has been tried yet.";
}

function Cards({ view, proposals }: { view: View; proposals: Proposal[] }) {
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      {proposals.map((proposal) => (
        <ProposalCard key={proposal.id} view={view} proposal={proposal} />
      ))}
    </div>
  );
}

export default pageOf("/proposals", (view) => {
  const { mergedItems, windowDays } = view.team.config.rule;
  const proposals = proposalsOf(view.team, view.filter);
  const ready = proposals.filter(({ status }) => status === "ready");
  const others = proposals.filter(({ status }) => status !== "ready");
  const picked = pickedOf(view, proposals);
  const { rows, pager } = paged(view, others, PAGE_SIZE);
  return (
    <>
      <PageHeader title="Proposals" view={view}>
        <strong>{answerOf(ready, others)}</strong> A seat steps down only on {formatCount(mergedItems)} merged items on
        the lower setting with no escape, in the {windowDays} days that end with the period.
      </PageHeader>
      {!view.team.items.length && <NoItems view={view} path="/proposals" />}
      {ready.length > 0 && (
        <Selection picked={picked.map(({ id }) => id)}>
          <Cards view={view} proposals={ready} />
          <ExportCard view={view} picked={picked} />
        </Selection>
      )}
      {others.length > 0 && (
        <>
          {ready.length > 0 && <h2 className="mt-4 text-base font-semibold">Not ready</h2>}
          <Cards view={view} proposals={rows} />
          {pager}
        </>
      )}
      <div id="trials" className="space-y-4 empty:hidden">
        <Trials view={view} />
      </div>
      <div id="changes" className="space-y-4 empty:hidden">
        <Changes view={view} />
      </div>
    </>
  );
});
