import type { Finding } from "../../lib/model";
import { describeExtent, type FindingGroup, TOP_GROUPS } from "../../lib/reports/audit/groups";
import { formatDollars, plural } from "../../lib/text/format";
import { sumMeasured } from "../../lib/util";
import { Badge } from "../components/badge";
import { Card, Disclosure, Empty, List } from "../components/card";
import type { Column } from "../components/column";
import { WHY_UNMEASURED } from "../components/definitions";
import { Link } from "../components/link";
import { LongTable } from "../components/long-table";
import { Prose } from "../components/prose";
import { Time, timeColumn } from "../components/time";
import type { View } from "../components/view";
import { itemColumn, launchColumn, namesProjects } from "./columns";

function Explanation({ group }: { group: FindingGroup }) {
  return (
    <div className="max-w-4xl space-y-0.5 text-[13px] leading-relaxed text-soft">
      <p>
        <Prose text={group.cause} />
      </p>
      <p>
        <span className="font-medium text-ink">Remedy:</span> <Prose text={group.remedy} />
      </p>
    </div>
  );
}

function Group({ view, group }: { view: View; group: FindingGroup }) {
  return (
    <li className="space-y-1">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="font-medium">{group.title}</h3>
        <Badge tone={group.level === "fault" ? "bad" : "neutral"}>{group.level}</Badge>
        <span className="text-[13px] text-soft tabular-nums sm:ml-auto">
          <Link href={view.href("/routing", { finding: group.id })}>{describeExtent(group)}</Link>
          {group.lastAt !== null && (
            <>
              {" · last on "}
              <Time view={view} at={group.lastAt} as="day" />
            </>
          )}
        </span>
      </div>
      <Explanation group={group} />
    </li>
  );
}

export function Findings({ view, groups }: { view: View; groups: FindingGroup[] }) {
  if (!groups.length) return null;
  const entries = groups.map((group) => <Group key={group.id} view={view} group={group} />);
  return (
    <Card
      id="findings"
      title="Findings"
      note="By cause, gravest first. Each amount is what those launches spent in all."
      flush
    >
      <List>
        {entries.slice(0, TOP_GROUPS)}
        {entries.length > TOP_GROUPS && (
          <li>
            <Disclosure summary={plural(entries.length - TOP_GROUPS, "more cause")}>
              <ul className="space-y-4">{entries.slice(TOP_GROUPS)}</ul>
            </Disclosure>
          </li>
        )}
      </List>
    </Card>
  );
}

const columnsOf = (view: View): Column<Finding>[] => [
  { ...timeColumn(view, "When", ({ at }: Finding) => at), optional: true },
  { header: "Project", value: ({ project }) => project.name, csvOnly: !namesProjects(view) },
  itemColumn(view, (finding) => finding),
  launchColumn(view, ({ launch }) => launch),
  { header: "What happened", value: ({ detail }) => detail, prose: true },
  {
    header: "Cost",
    value: ({ launches }) => sumMeasured(launches, ({ cost }) => cost),
    format: formatDollars,
    why: WHY_UNMEASURED.cost,
    optional: true,
  },
];

/** Every finding of one cause. */
export function OneGroup({ view, group }: { view: View; group: FindingGroup | undefined }) {
  if (!group) return <Empty title="No such finding here">Nothing under these filters has that cause.</Empty>;
  return (
    <Card title={group.title} note={describeExtent(group)} flush>
      <div className="px-4 pb-4 sm:px-5">
        <Explanation group={group} />
      </div>
      <LongTable view={view} label={group.title} columns={columnsOf(view)} rows={group.findings} />
    </Card>
  );
}
