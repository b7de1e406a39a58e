import { itemIdsOf, itemNamed, type Launch, TOKEN_CLASSES } from "../../lib/model";
import { costSourceOf } from "../../lib/pricing/price-list";
import { findLaunch } from "../../lib/reports/decisions";
import { spendOf } from "../../lib/reports/outcomes/stints";
import { formatDollars, formatSetting, formatTokens, plural } from "../../lib/text/format";
import { TOKEN_SERIES } from "../charts/legend";
import { Card, Columns, List } from "../components/card";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { Figure, Unmeasured } from "../components/figure";
import { ItemLink } from "../components/link";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { SettingLabel } from "../components/setting";
import { Fact, Facts } from "../components/stats";
import { formatDuration, Time } from "../components/time";
import type { View } from "../components/view";
import { nameOf } from "../launches/launch-list";
import { Corrections } from "./corrections";
import { LINKED_BY } from "./linked-by";
import { Parts } from "./parts";

export const metadata = { title: "Launch" };

function Settings({ view, launch }: { view: View; launch: Launch }) {
  const { asked, at, end } = launch;
  const askedFor = [asked.model, asked.effort].filter(Boolean).join(" ");
  return (
    <Card title="What ran">
      <Facts>
        <Fact label="Setting" note={launch.mixed && `Mixed: ${launch.settings.map(formatSetting).join(", ")}`}>
          <SettingLabel setting={launch} isRequested={launch.effortFrom === "ledger"} />
        </Fact>
        <Fact label="Asked" note={launch.reason}>
          {askedFor || <Unmeasured why="No record says what was asked." />}
        </Fact>
        <Fact label="Started" note={at !== null && end !== null && `Ended ${formatDuration(end - at)} later`}>
          <Time view={view} at={at} />
        </Fact>
        <Fact label="Runs" hint="Its first turn and every resume.">
          <Figure value={launch.runCount} />
        </Fact>
        <Fact label="Role">{launch.role}</Fact>
        <Fact label="Project">{launch.project.name}</Fact>
        <Fact label="Branch">{launch.branch ?? <Unmeasured why="No record names a branch." />}</Fact>
      </Facts>
    </Card>
  );
}

function Spend({ launch }: { launch: Launch }) {
  const { tokens, ledgerTokens } = spendOf([launch]);
  return (
    <Card
      title="What it spent"
      note={launch.outputIsLowerBound && "Output is a lower bound: a response has no final count."}
    >
      <Facts>
        <Fact
          label="Cost"
          hint={DEFINITIONS.cost}
          note={costSourceOf(launch) === "client" && "From the client's own totals"}
        >
          <Figure value={launch.cost} format={formatDollars} why={WHY_UNMEASURED.cost} />
        </Fact>
        <Fact label="Tokens" hint={DEFINITIONS.tokens}>
          <Figure value={tokens} format={formatTokens} why={WHY_UNMEASURED.tokens} />
        </Fact>
        {ledgerTokens !== null && (
          <Fact label="Ledger tokens" hint={DEFINITIONS.ledgerTokens}>
            {formatTokens(ledgerTokens)}
          </Fact>
        )}
        {launch.tokens &&
          TOKEN_CLASSES.map((name) => (
            <Fact key={name} label={TOKEN_SERIES[name].name}>
              {formatTokens(launch.tokens?.[name] ?? null)}
            </Fact>
          ))}
      </Facts>
    </Card>
  );
}

function Links({ view, launch }: { view: View; launch: Launch }) {
  const { parts, linkedBy } = launch;
  if (parts.length > 1) return `which worked on ${plural(itemIdsOf(launch).length, "item")} in ${parts.length} parts.`;
  const item = itemNamed(view.team, launch.project, launch.itemId);
  if (!item || !linkedBy) return "linked to no item.";
  return (
    <>
      linked to <ItemLink view={view} item={item} /> by {LINKED_BY[linkedBy]}.
    </>
  );
}

export default pageOf("/launch", (view) => {
  const launch = findLaunch(view.team, view.query.key ?? "");
  const records = new Map(
    launch.sightings.map(({ fact, source }) => [`${fact.via} ${source.id}`, { ...source, via: fact.via }]),
  );
  return (
    <>
      <PageHeader title={nameOf(launch)}>
        <strong>A launch of the seat {launch.seat}, </strong>
        <Links view={view} launch={launch} />
      </PageHeader>
      <Columns>
        <Settings view={view} launch={launch} />
        <Spend launch={launch} />
      </Columns>
      {launch.parts.length > 1 && <Parts view={view} launch={launch} />}
      <Corrections view={view} launch={launch} />
      <Card title="Records" note={`Agent ${launch.agentId}, best evidence first.`} flush>
        <List>
          {[...records].map(([key, { via, path }]) => (
            <li key={key} className="flex items-baseline gap-4 text-[13px]">
              <span className="w-18 shrink-0 text-soft">{via}</span>
              <code className="wrap-anywhere">{path}</code>
            </li>
          ))}
        </List>
      </Card>
    </>
  );
});
