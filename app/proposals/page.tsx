import type { ExportFormat } from "../../lib/export/export";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { explainStatus, titleOf } from "../../lib/reports/rule/wording";
import { formatCount, plural } from "../../lib/text/format";
import { isUserError } from "../../lib/util";
import { Notice } from "../components/badge";
import { Card } from "../components/card";
import { Code } from "../components/code";
import { Download, Link, Tabs } from "../components/link";
import { paged } from "../components/long-table";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Prose } from "../components/prose";
import type { View } from "../components/view";
import { Changes } from "../routing/changes";
import { exportPicked, formatOf, knownProposals, pickedOf } from "./picked";
import { ProposalCard } from "./proposal-card";
import { Selection } from "./selection";

const LABELS: Record<ExportFormat, string> = {
  patch: "Patch",
  toml: "TOML",
  command: "Command",
  markdown: "Markdown",
  csv: "CSV",
  json: "JSON",
};

function previewOf(format: ExportFormat, picked: Proposal[]) {
  if (!picked.length) return { text: "", notes: ["Tick Export on a ready proposal to see its change."] };
  try {
    return exportPicked(format, picked);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { text: "", notes: ["This format holds the changes of one project. Pick those, or choose Markdown."] };
  }
}

export function ExportCard({ view, format, picked }: { view: View; format: ExportFormat; picked: Proposal[] }) {
  const { text, notes } = previewOf(format, picked);
  const tabs = Object.entries(LABELS).map(([name, label]) => ({
    label,
    href: view.here({ format: name }),
    isCurrent: name === format,
  }));
  const pick = picked.map(({ id }) => id).join(" ");
  const download = text && (
    <Download href={view.href("/download/proposals", { format, pick })} of="the change">
      {LABELS[format]}
    </Download>
  );
  return (
    <Card
      id="change"
      title="The change"
      note={`${plural(picked.length, "proposal")} picked. Seatwise never edits your configuration.`}
      actions={download}
    >
      <Tabs label="Format" tabs={tabs} />
      {text && <Code text={text} label="the change" isPatch={format === "patch"} />}
      {notes.length > 0 && (
        <Notice>
          <p className="whitespace-pre-line wrap-anywhere">{notes.join("\n")}</p>
        </Notice>
      )}
    </Card>
  );
}

export const metadata = { title: "Proposals" };

const PAGE_SIZE = 12;

function answerOf(ready: Proposal[], [closest]: Proposal[]): string {
  if (ready.length) return `${plural(ready.length, "change is", "changes are")} ready.`;
  if (closest?.past && closest.status === "ready") return "This is a past day, which exports nothing: clear the dates.";
  if (closest) return `Nothing is ready. Closest is ${titleOf(closest)}. ${explainStatus(closest)}`;
  return "No item has run on a lower setting yet.";
}

export default pageOf("/proposals", (view) => {
  const { mergedItems, windowDays } = view.team.config.rule;
  const proposals = knownProposals(view.team, view.filter);
  const isReady = ({ status, past }: Proposal) => status === "ready" && !past;
  const ready = proposals.filter(isReady);
  const others = proposals.filter((proposal) => !isReady(proposal));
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
        {windowDays} days. <Link href={view.href("/trials")}>A trial</Link> gathers them.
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

      <Changes view={view} />
    </>
  );
});
