import { runAudit } from "../../lib/reports/audit/audit";
import { findingsSentence, followedSentence } from "../../lib/reports/audit/groups";
import { type Route, STANDINGS } from "../../lib/reports/audit/route";
import { countedAs, rowsInUse } from "../../lib/reports/audit/rows-in-use";
import { formatCount, formatSetting } from "../../lib/text/format";
import { Badge } from "../components/badge";
import { Card, Empty } from "../components/card";
import type { Column } from "../components/column";
import { Link, Tabs } from "../components/link";
import { LongTable } from "../components/long-table";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { SettingLabel } from "../components/setting";
import { timeColumn } from "../components/time";
import { cached, type View } from "../components/view";
import { Budget } from "./budget";
import { Changes } from "./changes";
import { itemColumn, launchColumn, namedColumn } from "./columns";
import { Findings, OneGroup } from "./findings";
import { Gates } from "./gates";
import { TableInForce } from "./table-in-force";

const NOTHING = { model: null, effort: null };

const standingOf = ({ ranAsAsked, standing }: Route) => (ranAsAsked ? STANDINGS[standing] : "not as asked");

function Standing({ route }: { route: Route }) {
  if (!route.ranAsAsked || route.standing === "unexplained") return <Badge tone="bad">{standingOf(route)}</Badge>;
  return <span className="text-soft">{standingOf(route)}</span>;
}

const columnsOf = (view: View): Column<Route>[] => [
  timeColumn(view, "Started", ({ launch }) => launch.at),
  launchColumn(view, ({ launch }) => launch),
  { header: "Tier", value: ({ row }) => row.tier, why: "Its table has no tiers.", optional: true },
  itemColumn(view, ({ launch }) => launch),
  namedColumn("Prescribed", ({ row }) => (row.isKnown ? row.setting : NOTHING), "No row is known for that time."),
  namedColumn("Asked", ({ asked }) => asked, "No record shows a request."),
  {
    header: "Ran",
    value: ({ launch }) => formatSetting(launch),
    cell: ({ launch }) => <SettingLabel setting={launch} isRequested={launch.effortFrom === "ledger"} />,
  },
  { header: "Standing", value: standingOf, cell: (route) => <Standing route={route} /> },
  { header: "Reason", value: ({ launch }) => launch.reason, why: "None was given.", prose: true, optional: true },
];

/** Those behind one count of the table in force, where the address names one. */
function chosenOf({ team, filter, query }: View, routes: Route[]): Route[] {
  const ofRow = query.row ? (rowsInUse(team, filter, routes).find(({ id }) => id === query.row)?.routes ?? []) : routes;
  return ofRow
    .filter((route) => !query.as || countedAs(route) === query.as)
    .sort((a, b) => b.launch.order - a.launch.order);
}

export function Routes({ view, routes }: { view: View; routes: Route[] }) {
  const chosen = chosenOf(view, routes);
  const title = "Prescribed, asked and ran";
  const extent = chosen.length < routes.length ? `${formatCount(chosen.length)} of the launches` : "Each launch";
  return (
    <Card title={title} note={`${extent} against the table in force at the time, newest first.`} flush>
      <LongTable view={view} label={title} columns={columnsOf(view)} rows={chosen} />
    </Card>
  );
}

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
          <TableInForce view={view} routes={audit.routes} />
          <Budget view={view} />
          <Gates view={view} />
        </>
      )}
    </>
  );
});
