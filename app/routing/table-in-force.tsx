import { TIERS } from "../../lib/model";
import { formatNamed, type Route } from "../../lib/reports/audit/route";
import { type RowUse, rowsInUse, type Tally } from "../../lib/reports/audit/rows-in-use";
import { formatCount } from "../../lib/text/format";
import type { Column } from "../components/column";
import { Hint } from "../components/figure";
import { TableCard } from "../components/table";
import type { View } from "../components/view";
import { namedColumn, namesProjects } from "./columns";

const allowedBy = ({ row }: RowUse) =>
  row.conditions.map(({ setting, when }) => `${formatNamed(setting)} ${when}`).join("; ");

const tiersOf = ({ tiers }: RowUse) => (TIERS.every((tier) => tiers.includes(tier)) ? "all" : tiers.join(", ") || null);

const canDiffer = ({ launch, asked }: Route) => launch.tokens !== null && Boolean(asked.model ?? asked.effort);

function columnsOf(view: View, uses: RowUse[]): Column<RowUse>[] {
  const count = (header: string, hint: string, as: keyof Tally): Column<RowUse> => ({
    header,
    hint,
    value: (use) => use[as],
    format: formatCount,
    href: ({ id }) => view.href("/routing", { show: "launches", row: id, as: as === "launches" ? null : as }),
    why: "No table names this seat, so nothing can follow or depart from it.",
    optional: true,
  });
  return [
    { header: "Seat", value: ({ row }) => row.seat },
    { header: "Project", value: ({ row }) => row.project.name, csvOnly: !namesProjects(view) },
    {
      header: "Host",
      value: ({ row }) => row.host.name,
      csvOnly: uses.every(({ row }) => row.host === uses[0]?.row.host),
    },
    { header: "Tiers", value: tiersOf, why: "Its table has no tiers.", optional: true },
    namedColumn("Setting", ({ row }) => row.standIn ?? row.setting, "No launch of it has a measured setting."),
    { header: "Also allowed", value: allowedBy, csvOnly: true },
    {
      header: "From",
      value: ({ row }) => row.source,
      cell: (use) => (
        <span className="text-soft">
          {use.row.origin === "stand-in" ? "no table: its most used setting" : use.row.source}
          {use.row.conditions.length > 0 && (
            <>
              {", "}
              <Hint text={`Also allowed: ${allowedBy(use)}.`}>with conditions</Hint>
            </>
          )}
        </span>
      ),
    },
    count("Launches", "At work in the period.", "launches"),
    count("Followed", "Ran on the row of their time, or on a setting that it allows.", "followed"),
    count("With a reason", "Left the row, with a Model reason line.", "explained"),
    count("Without", "Left the row with no reason.", "unexplained"),
    {
      ...count("Not as asked", "The host ran another setting than was asked.", "notAsAsked"),
      value: ({ notAsAsked, routes }) => notAsAsked || (routes.length && !routes.some(canDiffer) ? null : 0),
      why: "Unmeasured: no transcript shows what ran, or nothing was asked.",
    },
  ];
}

export function TableInForce({ view, routes }: { view: View; routes: Route[] }) {
  const uses = rowsInUse(view.team, view.filter, routes);
  if (!uses.length) return null;
  const note = "Launches are judged by the row of their own time, which may have been another.";
  return <TableCard title="The table in force" note={note} columns={columnsOf(view, uses)} rows={uses} grouped />;
}
