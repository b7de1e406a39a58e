import type { Proposal } from "../../lib/reports/rule/proposal";
import { explainStatus, titleOf } from "../../lib/reports/rule/wording";
import { formatCount, plural } from "../../lib/text/format";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { paged } from "../components/paging";
import { Prose } from "../components/prose";
import { Changes } from "../routing/changes";
import { Trials } from "../routing/trials";
import { ExportCard } from "./export-card";
import { knownProposals } from "./known";
import { formatOf, pickedOf } from "./picked";
import { ProposalCard } from "./proposal-card";
import { Selection } from "./selection";

export const metadata = { title: "Proposals" };

const PAGE_SIZE = 12;

function answerOf(ready: Proposal[], [closest]: Proposal[]): string {
  if (ready.length) return `${plural(ready.length, "change is", "changes are")} ready.`;
  if (closest) return `Nothing is ready. Closest is ${titleOf(closest)}. ${explainStatus(closest)}`;
  return "No item has run on a lower setting yet.";
}

export default pageOf("/proposals", (view) => {
  const { mergedItems, windowDays } = view.team.config.rule;
  const proposals = knownProposals(view.team, view.filter);
  const ready = proposals.filter(({ status }) => status === "ready");
  const others = proposals.filter(({ status }) => status !== "ready");
  const picked = pickedOf(view, proposals);
  const { rows, pager } = paged(view, others, PAGE_SIZE);
  const cardsOf = (some: Proposal[]) => some.map((one) => <ProposalCard key={one.id} view={view} proposal={one} />);
  return (
    <>
      <PageHeader title="Proposals" view={view}>
        <strong>
          <Prose text={answerOf(ready, others)} />
        </strong>{" "}
        A seat steps down only on {formatCount(mergedItems)} merged items on the lower setting with no escape, within{" "}
        {windowDays} days.
      </PageHeader>
      {!view.team.items.length && <NoItems view={view} path="/proposals" />}
      {ready.length > 0 && (
        <Selection picked={picked.map(({ id }) => id)}>
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
            <div className="space-y-4">{cardsOf(ready)}</div>
            <ExportCard view={view} format={formatOf(view)} picked={picked} />
          </div>
        </Selection>
      )}
      {others.length > 0 && (
        <>
          {ready.length > 0 && <h2 className="mt-4 text-base font-semibold">Not ready</h2>}
          <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">{cardsOf(rows)}</div>
          {pager}
        </>
      )}
      <Trials view={view} />
      <Changes view={view} />
    </>
  );
});
