import { citeItem, totalOf } from "../../lib/model";
import { MEASURES } from "../../lib/reports/compare/measure";
import type { Side } from "../../lib/reports/compare/side";
import type { Estimate } from "../../lib/stats/interval";
import { formatMean, formatSetting, formatTokens, plural } from "../../lib/text/format";
import { BarList } from "../charts/bar-list";
import { Legend, TOKEN_SERIES, tokenParts } from "../charts/legend";
import { StripChart } from "../charts/strip-chart";
import { TradeOffChart } from "../charts/trade-off-chart";
import { itemParameters } from "../components/address";
import { Card } from "../components/card";
import { Figure } from "../components/figure";
import { colourOf, SettingLabel } from "../components/setting";
import { type CompareProps, itemsOfSide } from "./side";

const MAX_DOTS = 120;

const seriesOf = ({ setting }: Side) => ({ name: formatSetting(setting), colour: colourOf(setting) });

const reachOf = ({ value, interval }: Estimate): [number, number] | null =>
  interval && [value - interval.low, interval.high - value];

export function TradeOffs(props: CompareProps) {
  const { sides, measure } = props.comparison;
  const { name, format } = MEASURES[measure];
  const isOneModel = sides.every(({ setting }) => setting.model === sides[0]?.setting.model);
  const points = sides.flatMap((side) => {
    const { own, fixRounds } = side;
    if (!own || !fixRounds) return [];
    const series = seriesOf(side);
    const hint = `${series.name}: ${format(own.value)} and ${formatMean(fixRounds.value)} fix rounds per item. Open its items.`;
    const place = { x: own.value, y: fixRounds.value, xReach: reachOf(own), yReach: reachOf(fixRounds) };
    const label = (isOneModel && side.setting.effort) || series.name;
    return [{ ...series, ...place, name: `${series.name} (n=${own.n})`, label, hint, href: itemsOfSide(props, side) }];
  });
  if (!points.length) return null;
  return (
    <Card
      title={`${name} against fix rounds`}
      note="All sizes together. Bars are 95% intervals; a hollow dot has too few items."
    >
      <TradeOffChart points={points} unit={measure} xLabel={`${name} of the seat per completed item`} />
      <Legend series={points} />
    </Card>
  );
}

export function ItemDots({ view, comparison: { sides, measure } }: CompareProps) {
  const { name, format } = MEASURES[measure];
  const strips = sides
    .map((side) => ({
      ...seriesOf(side),
      dots: side.finished
        .filter((stint) => stint[measure])
        .sort((a, b) => a.first.order - b.first.order)
        .slice(-MAX_DOTS)
        .map(({ item, fixRounds, [measure]: amount }) => ({
          x: amount ?? 0,
          isHollow: Boolean(fixRounds),
          href: view.href("/item", itemParameters(item)),
          hint: `${citeItem(item)}: ${format(amount)}${fixRounds ? `, ${plural(fixRounds, "fix round")}` : ""}`,
        })),
    }))
    .filter(({ dots }) => dots.length);
  if (!strips.length) return null;
  const cut = strips.some(({ dots }) => dots.length === MAX_DOTS)
    ? ` At most the latest ${MAX_DOTS} of a setting.`
    : "";
  return (
    <Card
      title="Each item as a dot"
      note={`${name} of the seat on each finished item, on a log scale. A hollow dot had a fix round.${cut}`}
    >
      <StripChart strips={strips} unit={measure} />
    </Card>
  );
}

export function TokenClasses(props: CompareProps) {
  const bars = props.comparison.sides.flatMap((side) => {
    if (!side.tokenClasses) return [];
    const figure = (
      <Figure value={totalOf(side.tokenClasses)} format={formatTokens} n={side.outcomes.coverage.tokens} />
    );
    const label = <SettingLabel setting={side.setting} />;
    return [{ key: side.key, label, figure, href: itemsOfSide(props, side), parts: tokenParts(side.tokenClasses) }];
  });
  if (!bars.length) return null;
  return (
    <Card title="Token classes" note="The seat's tokens per completed item.">
      <BarList bars={bars} />
      <Legend series={Object.values(TOKEN_SERIES)} />
    </Card>
  );
}
