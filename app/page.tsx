import type { Days } from "../lib/retro/days";
import { retroOf } from "../lib/retro/retro";
import { trendOf } from "../lib/retro/trend";
import { Columns } from "./components/card";
import { formatDay } from "./components/dates";
import { Download } from "./components/download";
import { HowToGetItems } from "./components/no-items";
import { Notice } from "./components/notice";
import { PageHeader } from "./components/page-header";
import { pageOf } from "./components/page-of";
import { DaySteps } from "./retro/day-steps";
import { Headline } from "./retro/headline";
import { NeedsYou } from "./retro/needs-you";
import { WhatChanged } from "./retro/news";
import { OutcomeTable } from "./retro/outcome-table";
import { ItemBars, RowBars } from "./retro/rankings";
import { OutcomeTrends, SpendTrend } from "./retro/trends";
import { Welcome } from "./retro/welcome";

function titleOf(days: Days | null): string {
  if (!days) return "Retro";
  const { since, until } = days;
  return since === until ? formatDay(since, "longDay") : `${formatDay(since)} to ${formatDay(until)}`;
}

export default pageOf("/", (view) => {
  const { team, filter } = view;
  if (!team.launches.length && !team.items.length) return <Welcome />;
  const retro = retroOf(team, filter);
  const trend = retro.days && trendOf(team, filter, retro.days, retro.active);
  const props = { view, retro };
  const [answer, ...rest] = retro.sentences;
  const hasItems = team.items.length > 0;
  const actions = (
    <>
      <DaySteps {...props} />
      <Download href={view.href("/download/retro")} of="the retro">
        Markdown
      </Download>
    </>
  );
  return (
    <>
      <PageHeader title={titleOf(retro.days)} view={view} defaultPeriod="Latest day" actions={actions}>
        <strong>{answer}</strong> {rest.join(" ")}
      </PageHeader>
      <Headline {...props} />
      <Columns>
        {hasItems ? <NeedsYou {...props} /> : <RowBars {...props} />}
        {trend && <SpendTrend {...props} trend={trend} />}
      </Columns>
      <OutcomeTable {...props} />
      {hasItems ? (
        <Columns>
          <RowBars {...props} />
          <ItemBars {...props} />
        </Columns>
      ) : (
        <>
          <Notice tone="accent">
            <strong className="font-medium">No launch belongs to an item yet.</strong> <HowToGetItems />
          </Notice>
          {(retro.trial || retro.faults.length > 0) && <NeedsYou {...props} />}
        </>
      )}
      <WhatChanged {...props} />
      {trend && <OutcomeTrends {...props} trend={trend} />}
    </>
  );
});
