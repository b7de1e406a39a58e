import type { Item } from "../../lib/model";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { SETTLED_DAYS } from "../../lib/reports/rule/rule";
import {
  classNameOf,
  describeSizes,
  explainStatus,
  LEFT_OUT,
  listCaveats,
  placeOf,
  savingSentence,
  titleOf,
  youthSentence,
} from "../../lib/reports/rule/wording";
import { formatDollars, formatPercent, plural } from "../../lib/text/format";
import { groupBy } from "../../lib/util";
import { Badge, Notice } from "../components/badge";
import { Card, Disclosure } from "../components/card";
import { Figure, Unmeasured } from "../components/figure";
import { ItemLink, Link } from "../components/link";
import { Meter } from "../components/meter";
import { Prose } from "../components/prose";
import { SettingChange } from "../components/setting";
import { Fact, Facts } from "../components/stats";
import type { View } from "../components/view";
import { canPick } from "./picked";
import { Pick } from "./selection";
import { ProposalStatus, STATUSES } from "./status";

const MOST_NAMED = 12;

function ItemGroup({ view, label, items, href }: { view: View; label: string; items: Item[]; href?: string }) {
  const more = `${items.length - MOST_NAMED} more`;
  return (
    <div className="text-[13px]">
      <p className="text-xs text-soft">{label}</p>
      <p className="mt-1 flex flex-wrap gap-x-3 gap-y-1.5">
        {items.slice(0, MOST_NAMED).map((item) => (
          <ItemLink key={item.id} view={view} item={item} />
        ))}
        {items.length > MOST_NAMED && (href ? <Link href={href}>{more}</Link> : more)}
      </p>
    </div>
  );
}

export function Evidence({ view, proposal }: { view: View; proposal: Proposal }) {
  const { id, counted, leftOut, liveEscapes } = proposal;
  const escaped = [...groupBy(liveEscapes, ({ item }) => item).keys()];
  const summary = `${plural(counted.length, "item")} counted${leftOut.length ? `, ${leftOut.length} left out` : ""}`;
  return (
    <Disclosure summary={summary}>
      {counted.length > 0 && (
        <ItemGroup
          view={view}
          label="Counted"
          items={counted.map(({ item }) => item)}
          href={view.href("/items", { proposal: id })}
        />
      )}
      {escaped.length > 0 && <ItemGroup view={view} label="With a confirmed or suspected escape" items={escaped} />}
      {[...groupBy(leftOut, ({ reason }) => reason)].map(([reason, stints]) => (
        <ItemGroup
          key={reason}
          view={view}
          label={`Left out, as ${LEFT_OUT[reason]}`}
          items={stints.map(({ stint }) => stint.item)}
        />
      ))}
    </Disclosure>
  );
}

const BOUND = "The exact one-sided 95% bound on the rate of confirmed escapes. 0 of 10 is 25.9%, and 0 of 29 is 9.8%.";

const percent = (share: number) => formatPercent(share, 1);

function Saving({ proposal }: { proposal: Proposal }) {
  const { saving } = proposal;
  const isDearer = saving !== null && saving.perItem < 0;
  const monthly = saving?.perMonth ? `about ${formatDollars(Math.abs(saving.perMonth))} a month` : undefined;
  return (
    <Fact
      label={isDearer ? "Costs more per item" : "Saves per item"}
      hint="Per completed item at list price, against the table's setting on its mix of sizes, net of the reviews that extra fix rounds caused. A month is 30 days at this class's pace."
      note={monthly}
    >
      {saving ? formatDollars(Math.abs(saving.perItem)) : <Unmeasured why={savingSentence(proposal) ?? undefined} />}
    </Fact>
  );
}

function Figures({ proposal }: { proposal: Proposal }) {
  const { direction, bound, baseline, age, escapes, merged } = proposal;
  const isUp = direction === "up";
  return (
    <Facts>
      <Fact label="Escape rate" hint={BOUND} note={escapes !== null && `${escapes} of ${merged} escaped`}>
        {bound !== null && (isUp ? "at least " : "at most ")}
        <Figure
          value={bound}
          format={percent}
          why="Unmeasured: it has no merge, or the escapes of one could not be checked."
        />
      </Fact>
      {!isUp && (
        <Fact
          label="The table's setting"
          hint="Its own rate of confirmed escapes, in this class and window."
          note={baseline?.escapeRate != null && `${baseline.escapes} of ${baseline.merged} escaped`}
        >
          <Figure
            value={baseline?.escapeRate ?? null}
            format={percent}
            why="Unmeasured: it has no merge here, or the escapes of one could not be checked."
          />
        </Fact>
      )}
      {!isUp && <Saving proposal={proposal} />}
      {age && (
        <Fact
          label="Age of the merges"
          hint="About half of all escapes show within 3 days, and four in five within 14."
          note={`${age.settled} aged ${SETTLED_DAYS}+ days`}
        >
          {age.newest === age.oldest ? age.newest : `${age.newest} to ${age.oldest}`}{" "}
          {age.oldest === 1 ? "day" : "days"}
        </Fact>
      )}
    </Facts>
  );
}

function Applying({ proposal: { cannotApply, alsoChange } }: { proposal: Proposal }) {
  if (!cannotApply && !alsoChange.length) return null;
  return (
    <Notice>
      <strong className="font-semibold">{cannotApply ? "It cannot be exported" : "Change this too"}</strong>
      {(cannotApply ? [cannotApply] : alsoChange).map((sentence) => (
        <p key={sentence} className="mt-1 wrap-anywhere">
          <Prose text={sentence} />
        </p>
      ))}
    </Notice>
  );
}

export function ProposalCard({ view, proposal }: { view: View; proposal: Proposal }) {
  const { id, status, direction, counted, rule, project } = proposal;
  const progress = `${counted.length} merged, ${rule.mergedItems} needed`;
  const notes = [
    youthSentence(proposal),
    ...describeSizes(proposal),
    ...listCaveats(proposal),
    ...(status === "ready" ? proposal.touches : []),
  ].filter(Boolean);
  const title = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      {classNameOf(proposal)}
      {placeOf(proposal)}
      {view.team.projects.length > 1 && <span className="font-normal text-soft">{project.name}</span>}{" "}
      <ProposalStatus proposal={proposal} />
      {status === "ready" && proposal.youngUntil !== null && <Badge tone="warn">Young</Badge>}
    </span>
  );
  const change = (
    <span className="mt-1 block text-sm text-ink">
      <SettingChange from={proposal.from} to={proposal.to} />
    </span>
  );
  return (
    <Card id={id} title={title} note={change} actions={canPick(proposal) && <Pick id={id} title={titleOf(proposal)} />}>
      {direction === "down" && (
        <div className="grid grid-cols-[1fr_auto] items-center gap-3 text-xs text-soft tabular-nums">
          <Meter value={counted.length} max={rule.mergedItems} label="Progress" tone={STATUSES[status].tone} />
          {progress}
        </div>
      )}
      <p className="text-[13px]">
        <Prose text={explainStatus(proposal)} />{" "}
        {status === "review" && (
          <Link href={view.href("/escapes", { since: null })} className="link whitespace-nowrap">
            Rule on it.
          </Link>
        )}
      </p>
      <Applying proposal={proposal} />
      <Figures proposal={proposal} />
      {notes.length > 0 && (
        <p className="text-xs leading-relaxed text-soft">
          <Prose text={notes.join(" ")} />
        </p>
      )}
      <Evidence view={view} proposal={proposal} />
    </Card>
  );
}
