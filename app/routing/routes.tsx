import { type Route, STANDINGS } from "../../lib/audit/route";
import { Badge } from "../components/badge";
import { Card } from "../components/card";
import type { Column } from "../components/column";
import { LongTable } from "../components/long-table";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { itemColumn, launchColumn } from "./launch-columns";
import { namedColumn } from "./named-column";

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
  itemColumn(view, ({ launch }) => launch.item),
  namedColumn("Prescribed", ({ row }) => (row.isKnown ? row.setting : NOTHING), "No row is known for that time."),
  namedColumn("Asked", ({ asked }) => asked, "No record shows a request."),
  namedColumn("Ran", ({ launch }) => launch, "No record shows what ran."),
  { header: "Standing", value: standingOf, cell: (route) => <Standing route={route} /> },
  { header: "Reason", value: ({ launch }) => launch.reason, why: "None was given.", prose: true, optional: true },
];

export function Routes({ view, routes }: { view: View; routes: Route[] }) {
  const title = "Prescribed, asked and ran";
  return (
    <Card title={title} note="Each launch against the table in force when it ran, newest first." flush>
      <LongTable view={view} label={title} columns={columnsOf(view)} rows={routes.toReversed()} />
    </Card>
  );
}
