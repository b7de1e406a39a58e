import { hasLanded } from "../../lib/derive/escapes/escapes";
import { findProject, type Item, nameOfItem, settingKey } from "../../lib/model";
import { itemStatus } from "../../lib/model/fact-schema/fields";
import { leadingMeasure, MEASURES } from "../../lib/reports/compare/measure";
import { findItem } from "../../lib/reports/decisions";
import { wholeItem } from "../../lib/reports/outcomes/rows";
import { builderOf, stintsOf } from "../../lib/reports/outcomes/stints";
import { formatSetting, plural } from "../../lib/text/format";
import { BarList } from "../charts/bar-list";
import { Card, Disclosure } from "../components/card";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { Figure } from "../components/figure";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Prose } from "../components/prose";
import { colourOf } from "../components/setting";
import { Stat, Stats } from "../components/stats";
import type { View } from "../components/view";
import { DecisionForm } from "../decisions/decision-form";
import { EscapeCard } from "../escapes/escape-card";
import { casesOf } from "../escapes/escape-list";
import { ownTitleOf } from "../items/item-list";
import { ItemStatus } from "../items/item-status";
import { Timeline } from "./events";
import { Rounds } from "./rounds";

export function Corrections({ item }: { item: Item }) {
  const subject = { project: item.project.id, item: item.id };
  const record = { record: "Record the escape" };
  return (
    <Card title="Correct the record" note="What you decide outlives every re-read. To correct a link, open the launch.">
      <Disclosure summary="Change the tier">
        <DecisionForm fields={{ kind: "tier", ...subject }} buttons={{ save: "Save the tier" }}>
          <input
            name="tier"
            aria-label="Tier"
            placeholder="As recorded"
            defaultValue={item.tier ?? ""}
            className="field w-32"
          />
        </DecisionForm>
      </Disclosure>
      <Disclosure summary="Change the status">
        <DecisionForm fields={{ kind: "status", ...subject }} buttons={{ save: "Save the status" }}>
          <select name="status" aria-label="Status" defaultValue={item.status} className="field">
            {itemStatus.options.map((status) => (
              <option key={status}>{status}</option>
            ))}
            <option value="">As recorded</option>
          </select>
        </DecisionForm>
      </Disclosure>
      {hasLanded(item) && (
        <Disclosure summary="Record an escape of this item">
          <DecisionForm fields={{ kind: "ruling", ...subject }} buttons={record} />
        </Disclosure>
      )}
      <Disclosure summary="This item repairs a defect caused by…">
        <DecisionForm fields={{ kind: "ruling", project: item.project.id, causedFix: item.id }} buttons={record}>
          <input name="item" required aria-label="The earlier item" placeholder="The earlier item" className="field" />
        </DecisionForm>
      </Disclosure>
    </Card>
  );
}

export const metadata = { title: "Item" };

function storyOf(item: Item): string {
  const builder = builderOf(item);
  const rounds =
    item.fixRounds === null
      ? "with its fix rounds unmeasured"
      : `with ${item.fixRounds ? plural(item.fixRounds, "fix round") : "no fix round"}`;
  const hasEscapes = item.escapes.some(({ status }) => status !== "dismissed");
  const escapes = item.status !== "merged" || hasEscapes ? "" : (item.unchecked ?? "No escape found.");
  return `${builder ? `Begun on ${formatSetting(builder)}` : "No known builder"}, ${rounds}. ${escapes}`;
}

function SpendBySeat({ view, item }: { view: View; item: Item }) {
  const stints = stintsOf(item);
  const measure = leadingMeasure(stints);
  if (!measure) return null;
  const { name, format } = MEASURES[measure];
  const bars = stints.map(({ first, [measure]: amount }) => ({
    key: first.seat,
    label: first.seat,
    figure: <Figure value={amount} format={format} why={WHY_UNMEASURED[measure]} />,
    href: view.href("/items", { seat: first.seat, setting: settingKey(first) }),
    parts: [{ value: amount ?? 0, colour: colourOf(first), hint: formatSetting(first) }],
  }));
  return (
    <Card title={`${name} by seat`}>
      <BarList bars={bars} />
    </Card>
  );
}

export default pageOf("/item", (view) => {
  const item = findItem(view.team, findProject(view.team, view.query.of ?? ""), view.query.id ?? "");
  const whole = wholeItem(item);
  const launches = new Set(item.parts.map(({ key }) => key)).size;
  const measures =
    whole.tokens === null && whole.ledgerTokens !== null ? (["ledgerTokens"] as const) : (["tokens", "cost"] as const);
  const labels = [
    item.direct && `${item.id}, committed straight to the default branch`,
    item.project.name,
    item.tier && `${item.tier} tier`,
    ...item.prs.map(({ number }) => `#${number}`),
    ...item.branches,
  ];
  const title = (
    <span className="flex flex-wrap items-center gap-x-3">
      <span className="min-w-0">{nameOfItem(item)}</span> <ItemStatus item={item} />
    </span>
  );
  return (
    <>
      <PageHeader title={title}>
        <strong>{ownTitleOf(item)?.replace(/\.?$/, ". ")}</strong>
        <Prose text={storyOf(item)} />
        <span className="mt-1 block text-xs">{labels.filter(Boolean).join(" · ")}</span>
      </PageHeader>
      <Stats>
        <Stat label="Launches" note={item.parts.length > launches && `In ${item.parts.length} parts`}>
          {launches}
        </Stat>
        <Stat label="Fix rounds" hint={DEFINITIONS.fixRounds}>
          <Figure value={item.fixRounds} why={WHY_UNMEASURED.rounds} />
        </Stat>
        {measures.map((measure) => (
          <Stat key={measure} label={MEASURES[measure].name} hint={DEFINITIONS[measure]}>
            <Figure value={whole[measure]} format={MEASURES[measure].format} why={WHY_UNMEASURED[measure]} />
          </Stat>
        ))}
        <Stat label="Code lines added">
          <Figure value={item.merge?.linesAdded ?? null} why={WHY_UNMEASURED.lines} />
        </Stat>
      </Stats>
      {casesOf(view, [item]).map((found) => (
        <EscapeCard key={found.escape.id} view={view} {...found} />
      ))}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[2fr_1fr]">
        <div className="min-w-0 space-y-4">
          <Rounds view={view} item={item} />
          <Timeline view={view} item={item} />
        </div>
        <div className="min-w-0 space-y-4">
          <SpendBySeat view={view} item={item} />
          <Corrections item={item} />
        </div>
      </div>
    </>
  );
});
