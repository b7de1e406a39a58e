import { buildRetro } from "../lib/reports/retro/retro";
import { buildTrend, type Days, type Trend } from "../lib/reports/retro/trend";
import { Notice } from "./components/badge";
import { Columns } from "./components/card";
import { Download } from "./components/link";
import { HowToGetItems } from "./components/no-items";
import { PageHeader } from "./components/page-header";
import { pageOf } from "./components/page-of";
import { formatDay } from "./components/time";
import { cached } from "./components/view";
import { Headline, WhatChanged } from "./retro/headline";
import { NeedsYou } from "./retro/needs-you";
import { OutcomeTable } from "./retro/outcome-table";
import { DaySteps, type RetroProps } from "./retro/period";
import { ItemBars, RowBars, TokenBars } from "./retro/rankings";
import { OutcomeTrends, SpendTrend } from "./retro/trends";
import { Welcome } from "./retro/welcome";
import { TrialLines } from "./trials/trial-lines";

const figuresOf = cached((team, filter) => {
  const retro = buildRetro(team, filter);
  return { retro, trend: retro.days && buildTrend(team, filter, retro.days, retro.active) };
});

function titleOf(days: Days | null): string {
  if (!days) return "Retro";
  const { since, until } = days;
  return since === until ? formatDay(since, "longDay") : `${formatDay(since)} to ${formatDay(until)}`;
}

type Props = RetroProps & { trend: Trend | null };

function WithItems({ trend, ...props }: Props) {
  return (
    <>
      <Columns>
        <NeedsYou {...props} />
        {trend ? <SpendTrend {...props} trend={trend} /> : <RowBars {...props} />}
      </Columns>
      <OutcomeTable {...props} />
      <Columns>
        {trend && <RowBars {...props} />}
        <ItemBars {...props} />
      </Columns>
    </>
  );
}

function LaunchesAlone({ trend, ...props }: Props) {
  return (
    <>
      <Columns>
        <RowBars {...props} />
        {trend ? <SpendTrend {...props} trend={trend} /> : <TokenBars {...props} />}
      </Columns>
      <OutcomeTable {...props} />
      <Notice tone="accent">
        <strong className="font-medium">No launch belongs to an item yet.</strong> <HowToGetItems view={props.view} />
      </Notice>
      <Columns>
        {(props.retro.trial || props.retro.faults.length > 0) && <NeedsYou {...props} />}
        {trend && <TokenBars {...props} />}
      </Columns>
    </>
  );
}

export default pageOf("/", (view) => {
  const { team, filter } = view;
  if (!team.launches.length && !team.items.length) return <Welcome />;
  const { retro, trend } = figuresOf(team, filter);
  const props = { view, retro };
  const [answer, ...rest] = retro.sentences;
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
      <TrialLines view={view} results={retro.trials} note="Each trial as a whole, up to the latest record." />
      {team.items.length ? <WithItems {...props} trend={trend} /> : <LaunchesAlone {...props} trend={trend} />}
      <WhatChanged {...props} />
      {trend && <OutcomeTrends {...props} trend={trend} />}
    </>
  );
});
