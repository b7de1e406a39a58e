import { runAudit } from "../../lib/reports/audit/audit";
import { findingsSentence, followedSentence } from "../../lib/reports/audit/words";
import { cached } from "../components/cached";
import { Empty } from "../components/empty";
import { Link } from "../components/link";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Tabs } from "../components/tabs";
import type { View } from "../components/view";
import { Budget } from "./budget";
import { Changes } from "./changes";
import { Findings, OneGroup } from "./findings";
import { Gates } from "./gates";
import { Routes } from "./routes";
import { TableInForce } from "./table-in-force";
import { Trials } from "./trials";

export const metadata = { title: "Routing" };

const knownAudit = cached(runAudit);

const TABS = { overview: "Overview", launches: "Every launch" };

function Parts({ view }: { view: View }) {
  const tabs = Object.entries(TABS).map(([show, label]) => ({
    label,
    href: view.href("/routing", { show: show === "overview" ? null : show }),
    isCurrent: !view.query.finding && show === (view.query.show === "launches" ? "launches" : "overview"),
  }));
  return <Tabs label="Parts of the audit" tabs={tabs} />;
}

export default pageOf("/routing", (view) => {
  const audit = knownAudit(view.team, view.filter);
  const { finding, show } = view.query;
  return (
    <>
      <PageHeader title="Routing" view={view}>
        <strong>{findingsSentence(audit)}</strong> {followedSentence(audit)}
      </PageHeader>
      {audit.routes.length > 0 ? (
        <Parts view={view} />
      ) : (
        <Empty title={view.team.launches.length ? "No launch matches" : "No launches yet"}>
          <Link href={view.team.launches.length ? "/routing" : "/sources"} className="button">
            {view.team.launches.length ? "Clear the filters" : "See the sources"}
          </Link>
        </Empty>
      )}
      {finding ? (
        <OneGroup view={view} group={audit.groups.find(({ id }) => id === finding)} />
      ) : show === "launches" ? (
        <Routes view={view} routes={audit.routes} />
      ) : (
        <>
          <Findings view={view} groups={audit.groups} />
          <Changes view={view} />
          <Trials view={view} />
          <TableInForce view={view} routes={audit.routes} />
          <Budget view={view} />
          <Gates view={view} />
        </>
      )}
    </>
  );
});
