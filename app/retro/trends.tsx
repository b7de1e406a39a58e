import { settingKey } from "../../lib/model";
import { leadingMeasure, MEASURES } from "../../lib/reports/compare/measure";
import type { Outcomes } from "../../lib/reports/outcomes/outcomes";
import { amountOf, type Step, type Trend } from "../../lib/reports/retro/trend";
import { formatSetting } from "../../lib/text/format";
import { DayBars } from "../charts/day-bars";
import { Legend } from "../charts/legend";
import type { Unit } from "../charts/style";
import { Card, Columns } from "../components/card";
import { colourOf } from "../components/setting";
import { formatDay } from "../components/time";
import type { RetroProps } from "./period";

type Props = RetroProps & { trend: Trend };

const barsOf = ({ view, trend }: Props, valuesOf: (step: Step) => (number | null)[]) =>
  trend.steps.map((step) => ({
    label: formatDay(step.since, "shortDay"),
    href: view.href("/", { since: step.since, until: step.until }),
    values: valuesOf(step),
  }));

const stepInWords = ({ daysPerStep: days }: Trend) => (days === 1 ? "day" : days === 7 ? "week" : `${days / 7} weeks`);

export function SpendTrend(props: Props) {
  const { steps, settings } = props.trend;
  const measure = leadingMeasure(steps.flatMap(({ spending }) => [...spending.values()]));
  if (!measure) return null;
  const title = `${MEASURES[measure].name} by ${stepInWords(props.trend)}`;
  const amountOn = ({ spending }: Step, key: string) => amountOf(spending.get(key), measure);
  const drawn = settings.filter((setting) => steps.some((step) => amountOn(step, settingKey(setting))));
  const series = drawn.map((setting) => ({ name: formatSetting(setting), colour: colourOf(setting) }));
  const days = barsOf(props, (step) => drawn.map((setting) => amountOn(step, settingKey(setting))));
  return (
    <Card title={title}>
      <div className="flex h-full flex-col gap-3">
        {/* As tall as the card beside it, and never the cause of the row's height. */}
        <div className="relative min-h-55 grow">
          <div className="absolute inset-0 print:static">
            <DayBars title={title} days={days} series={series} unit={measure} height="100%" />
          </div>
        </div>
        <Legend series={series} />
      </div>
    </Card>
  );
}

export function OutcomeTrends(props: Props) {
  const { measure } = props.retro;
  const charts: { name: string; unit: Unit; of(outcomes: Outcomes): number | null }[] = [
    { name: "Merged items", unit: "count", of: ({ merged }) => merged },
    { name: "Fix rounds per item", unit: "mean", of: ({ fixRoundsPerItem }) => fixRoundsPerItem },
    {
      name: `${MEASURES[measure].name} per completed item`,
      unit: measure,
      of: (outcomes) => outcomes[`${measure}PerCompletedItem`],
    },
  ];
  return (
    <Columns>
      {charts
        .filter(({ of }) => props.trend.steps.some(({ outcomes }) => of(outcomes)))
        .map(({ name, unit, of }) => (
          <Card key={name} title={`${name}, by ${stepInWords(props.trend)}`}>
            <DayBars
              title={name}
              days={barsOf(props, ({ outcomes }) => [of(outcomes)])}
              series={[{ name, colour: "color-mix(in oklab, var(--color-soft) 60%, var(--color-card))" }]}
              unit={unit}
              height={140}
            />
          </Card>
        ))}
    </Columns>
  );
}
