import { formatBefore, type Measurement, type MeasurementKey } from "../../lib/reports/retro/measurements";
import type { News } from "../../lib/reports/retro/news";
import { formatPercent } from "../../lib/text/format";
import { itemParameters } from "../components/address";
import { Card, Disclosure, List } from "../components/card";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { Figure, SMALL_SAMPLE } from "../components/figure";
import { Link } from "../components/link";
import { Stat, Stats } from "../components/stats";
import { inPeriod, type RetroProps } from "./period";

const BEHIND: Record<MeasurementKey, [path: string, show?: string]> = {
  merged: ["/items", "merged"],
  fixRoundsPerItem: ["/items", "reworked"],
  escapes: ["/items", "escaped"],
  tokensPerCompletedItem: ["/items", "finished"],
  costPerCompletedItem: ["/items", "finished"],
  ledgerTokensPerCompletedItem: ["/items", "finished"],
  launches: ["/launches"],
  tokens: ["/launches"],
  cost: ["/launches"],
  ledgerTokens: ["/launches"],
};

const BEFORE = "The previous 7 days. A total is their average over as many days with activity as this period has.";

/** In no colour: one day's change is no evidence of better or worse. */
function Against({ measurement }: { measurement: Measurement }) {
  const { key, value, before, n = SMALL_SAMPLE } = measurement;
  // A percentage means nothing on a few items, or on something as rare as escapes.
  const change = value !== null && before && key !== "escapes" && n >= SMALL_SAMPLE ? value / before - 1 : 0;
  return (
    <span data-hint={BEFORE}>
      {Math.abs(change) >= 0.005 && (
        <span className="mr-1.5 font-medium text-ink">
          {change > 0 ? "↑" : "↓"} {formatPercent(Math.abs(change))}
        </span>
      )}
      <span className="inline-block">
        {measurement.isPace
          ? `${formatBefore(measurement)} at the earlier pace`
          : `7-day average ${formatBefore(measurement)}`}
      </span>
    </span>
  );
}

export function Headline(props: RetroProps) {
  return (
    <Stats>
      {props.retro.measurements.map((measurement) => {
        const { key, label, value, format, n, before } = measurement;
        const [path, show] = BEHIND[key];
        return (
          <Stat
            key={key}
            label={label}
            hint={DEFINITIONS[key]}
            href={value ? inPeriod(props, path, { show }) : undefined}
            note={before !== null && <Against measurement={measurement} />}
          >
            <Figure value={value} format={format} n={n} why={WHY_UNMEASURED[key]} />
          </Stat>
        );
      })}
    </Stats>
  );
}

const IN_VIEW = 6;

export function WhatChanged({ view, retro: { news } }: RetroProps) {
  if (!news.length) return null;
  const hrefOf = ({ item, proposal }: News) =>
    item ? view.href("/item", itemParameters(item)) : proposal && `${view.href("/proposals")}#${proposal.id}`;
  const entries = news.map((one, index) => {
    const href = hrefOf(one);
    return (
      <li key={index} className="text-[13px]">
        {href ? (
          <Link href={href} className="quiet-link">
            {one.sentence}
          </Link>
        ) : (
          one.sentence
        )}
      </li>
    );
  });
  return (
    <Card title="What changed" flush>
      <List>
        {entries.slice(0, IN_VIEW)}
        {entries.length > IN_VIEW && (
          <li>
            <Disclosure summary={`${entries.length - IN_VIEW} more`}>
              <ul className="space-y-3">{entries.slice(IN_VIEW)}</ul>
            </Disclosure>
          </li>
        )}
      </List>
    </Card>
  );
}
