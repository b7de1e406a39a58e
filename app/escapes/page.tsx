import type { Escape } from "../../lib/model";
import { itemsIn } from "../../lib/reports/outcomes/rows";
import { formatCount, plural } from "../../lib/text/format";
import { Notice } from "../components/badge";
import { Card, Empty } from "../components/card";
import { Download, Link, Tabs } from "../components/link";
import { paged } from "../components/long-table";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Prose } from "../components/prose";
import type { View } from "../components/view";
import { DecisionForm } from "../decisions/decision-form";
import { EscapeCard } from "./escape-card";
import { type EscapeCase, escapeList, holdsUp } from "./escape-list";

export const metadata = { title: "Escapes" };

const PAGE_SIZE = 10;
const TABS: Record<Escape["status"], string> = {
  suspected: "Suspected",
  confirmed: "Confirmed",
  dismissed: "Dismissed",
};

/** A card that was just ruled on stays in sight, so that the steward sees what the ruling did and can undo it. */
const FRESH = 10 * 60_000;
const isFresh = ({ escape: { ruling } }: EscapeCase) =>
  ruling !== undefined && Math.abs(Date.now() - ruling.at) < FRESH;

const withStatus = (cases: EscapeCase[], status: string) => cases.filter((one) => one.escape.status === status);

function answerOf(cases: EscapeCase[], merged: number, unchecked: number): string {
  const waiting = cases.filter(holdsUp).length;
  if (waiting) return `${plural(waiting, "suspected escape holds", "suspected escapes hold")} up a proposal.`;
  const live = (["confirmed", "suspected"] as const).flatMap((status) => {
    const count = withStatus(cases, status).length;
    return count ? plural(count, `${status} escape`) : [];
  });
  if (live.length) return `${live.join(" and ")}. No proposal waits for a ruling.`;
  if (!merged) return "No merged item is on record, so there is nothing to check.";
  return merged === unchecked
    ? "Escapes are unmeasured."
    : `No escape found in ${plural(merged - unchecked, "merged item")}.`;
}

function RecordOne({ view: { team, filter } }: { view: View }) {
  return (
    <Card title="Record an escape" note="For a defect that no record shows. It counts as confirmed.">
      <DecisionForm
        fields={{ kind: "ruling", project: filter.project?.id ?? "" }}
        buttons={{ record: "Record the escape" }}
      >
        <input name="item" required aria-label="The merged item" placeholder="The merged item" className="field" />
        <input
          name="causedFix"
          aria-label="The later item that repaired it"
          placeholder="Repaired by (optional)"
          className="field"
        />
      </DecisionForm>
      {team.projects.length > 1 && !filter.project && (
        <p className="text-xs text-soft">Where projects share an id, filter by project first.</p>
      )}
    </Card>
  );
}

export default pageOf("/escapes", (view) => {
  const cases = escapeList(view);
  const merged = itemsIn(view.team, view.filter).filter(({ status }) => status === "merged");
  const unchecked = merged.filter((item) => item.unchecked);
  const statuses = Object.keys(TABS);
  const current =
    statuses.find((status) => status === view.query.status) ??
    statuses.find((status) => withStatus(cases, status).length);
  const urgency = (one: EscapeCase) => Number(holdsUp(one) || isFresh(one));
  const listed = cases
    .filter((one) => one.escape.status === current || isFresh(one))
    .sort((a, b) => urgency(b) - urgency(a));
  const { rows, pager } = paged(view, listed, PAGE_SIZE);
  const tabs = Object.entries(TABS).map(([status, label]) => ({
    label: `${label} ${formatCount(withStatus(cases, status).length)}`,
    href: view.href("/escapes", { status }),
    isCurrent: status === current,
  }));
  return (
    <>
      <PageHeader title="Escapes" view={view}>
        <strong>{answerOf(cases, merged.length, unchecked.length)}</strong> An escape is a defect that reached the
        default branch. Detection is partial, and a suspected one is yours to confirm or dismiss.
      </PageHeader>
      {unchecked[0] && (
        <Notice tone="warn">
          <Link href={view.href("/items", { show: "unchecked" })}>{plural(unchecked.length, "merged item")}</Link> could
          not be checked. <Prose text={unchecked[0].unchecked ?? ""} />
        </Notice>
      )}
      {cases.length > 0 && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Tabs label="Status" tabs={tabs} />
          <Download href={view.href("/download/escapes")} of="escapes">
            CSV
          </Download>
        </div>
      )}
      {rows.map((one) => (
        <EscapeCard key={`${one.item.project.id} ${one.item.id} ${one.escape.id}`} view={view} {...one} />
      ))}
      {pager}
      {cases.length > 0 && !rows.length && (
        <Empty title={`No escape is ${current}`}>The other tabs hold the rest.</Empty>
      )}
      {!view.team.items.length && <NoItems view={view} path="/escapes" />}
      {merged.length > 0 && <RecordOne view={view} />}
    </>
  );
});
