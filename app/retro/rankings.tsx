import { nameOfItem, settingKey } from "../../lib/model";
import { leadingMeasure, MEASURES } from "../../lib/reports/compare/measure";
import type { Contribution } from "../../lib/reports/outcomes/outcomes";
import type { Row } from "../../lib/reports/outcomes/rows";
import { builderOf } from "../../lib/reports/outcomes/stints";
import { amountOf } from "../../lib/reports/retro/trend";
import { formatCount, formatTokens } from "../../lib/text/format";
import { BarList } from "../charts/bar-list";
import { tokenParts } from "../charts/legend";
import { itemParameters } from "../components/address";
import { Card } from "../components/card";
import { Figure } from "../components/figure";
import { colourOf, SettingLabel } from "../components/setting";
import { rowHref } from "./outcome-table";
import { inPeriod, type RetroProps } from "./period";

const MOST_ROWS = 6;

interface RowRanking {
  title: string;
  path: string;
  of(row: Row): number | null;
  n?(row: Row): number;
  format(value: number): string;
}

/** Per completed item where there is one, else what was spent. */
function rowRanking(rows: Row[]): RowRanking | null {
  const counted = (["tokens", "ledgerTokens"] as const).find((one) => rows.some((row) => row.coverage[one]));
  if (counted) {
    const title = `${MEASURES[counted].name} per completed item`;
    return {
      title,
      path: "/items",
      of: (row) => row[`${counted}PerCompletedItem`],
      n: (row) => row.coverage[counted],
      format: formatTokens,
    };
  }
  const measure = leadingMeasure(rows);
  if (!measure) return null;
  const { name, format } = MEASURES[measure];
  return { title: `${name} by seat and setting`, path: "/launches", of: (row) => amountOf(row, measure), format };
}

export function RowBars(props: RetroProps) {
  const ranking = rowRanking(props.retro.rows);
  if (!ranking) return null;
  const { title, path, of, n, format } = ranking;
  const rows = props.retro.rows.filter(of).sort((a, b) => (of(b) ?? 0) - (of(a) ?? 0));
  const bars = rows.slice(0, MOST_ROWS).map((row) => ({
    key: `${row.seat} ${settingKey(row)}`,
    label: (
      <>
        <span className="mr-2">{row.seat}</span> <SettingLabel setting={row} />
      </>
    ),
    figure: <Figure value={of(row)} format={format} n={n?.(row)} />,
    href: rowHref(props, row, path),
    parts: [{ value: of(row) ?? 0, colour: colourOf(row) }],
  }));
  if (!bars.length) return null;
  return (
    <Card
      title={title}
      note={rows.length > MOST_ROWS ? `The highest ${MOST_ROWS} of ${rows.length} rows.` : "Highest first."}
    >
      <BarList bars={bars} />
    </Card>
  );
}

export function TokenBars(props: RetroProps) {
  const { tokens } = props.retro.totals;
  if (!tokens) return null;
  const bars = tokenParts(tokens).map(({ name, ...part }) => ({
    key: name,
    label: name,
    figure: formatTokens(part.value),
    href: inPeriod(props, "/launches"),
    parts: [part],
  }));
  return (
    <Card title="Tokens by class" note="Cache reads are the cheapest, and output the dearest.">
      <BarList bars={bars} />
    </Card>
  );
}

export function ItemBars({ view, retro }: RetroProps) {
  const { measure } = retro;
  const { name, format } = MEASURES[measure];
  const rankings = [
    {
      title: "Costliest items",
      note: `${name}, in the builder's colour.`,
      items: retro.costliest,
      figure: measure,
      format,
    },
    {
      title: "Most reworked items",
      note: "Fix rounds.",
      items: retro.reworked,
      figure: "fixRounds" as const,
      format: formatCount,
    },
  ];
  return rankings.map(({ title, note, items, figure, format }) => {
    const barOf = ({ item, [figure]: value }: Contribution) => ({
      key: `${item.project.id} ${item.id}`,
      label: nameOfItem(item),
      figure: format(value),
      href: view.href("/item", itemParameters(item)),
      parts: [{ value: value ?? 0, colour: colourOf(builderOf(item) ?? { model: null, effort: null }) }],
    });
    return (
      items.length > 0 && (
        <Card key={title} title={title} note={note}>
          <BarList bars={items.map(barOf)} />
        </Card>
      )
    );
  });
}
