import type { ReactNode } from "react";
import { writtenAt } from "../../lib/derive/commits/finder";
import {
  type Decision,
  type Item,
  launchWithKey,
  type Merge,
  type Part,
  standingCorrections,
  type Verdict,
} from "../../lib/model";
import { MEASURES } from "../../lib/reports/compare/measure";
import { spendOf } from "../../lib/reports/outcomes/stints";
import { unreadRuns } from "../../lib/reports/outcomes/unread";
import { plural } from "../../lib/text/format";
import { groupBy, unique } from "../../lib/util";
import { Badge } from "../components/badge";
import { Card } from "../components/card";
import { Link } from "../components/link";
import { colourOf, SettingLabel } from "../components/setting";
import { formatDuration, Time } from "../components/time";
import type { View } from "../components/view";
import { EscapeStatus } from "../items/item-status";
import { LINKED_BY } from "../launch/linked-by";
import { callerOf } from "./rounds";

interface Event {
  at: number | null;
  order: number;
  colour?: string;
  title: ReactNode;
  details?: (string | null | false | undefined)[];
  figure?: string;
}

const VERDICT_TONES = { PASS: "good", FIX: "warn", ESCALATE: "bad" } as const;

const MERGE_FOUND_BY: Record<Merge["foundBy"], string> = {
  "pull-request": "its pull request",
  branch: "its branch",
  commit: "a commit that its agent made",
  lines: "the lines that its agent wrote",
  trailer: "an Item trailer",
  head: "its reviewed head",
  hash: "the plan's commit",
  subject: "its id in the subject",
  ledger: "the ledger alone, so the time is a late bound",
  correction: "the steward",
};

const timed = (at: number | null) => ({ at, order: at ?? Number.MAX_SAFE_INTEGER });

function spendInWords(launch: Part): string {
  const { tokens, cost, ledgerTokens } = spendOf([launch]);
  if (tokens === null)
    return ledgerTokens === null ? "unmeasured" : `${MEASURES.tokens.format(ledgerTokens)} ledger tokens`;
  return `${MEASURES.tokens.format(tokens)} tokens · ${cost === null ? "unpriced" : MEASURES.cost.format(cost)}`;
}

function launchEvents(view: View, launch: Part): Event[] {
  const colour = colourOf(launch);
  const link = (
    <Link href={view.href("/launch", { key: launch.key })} className="quiet-link font-medium">
      {launch.seat}
    </Link>
  );
  const lasted = ({ at, end }: Pick<Part, "at" | "end">) => at !== null && end !== null && formatDuration(end - at);
  const parts = launchWithKey(view.team, launch.key)?.parts ?? [];
  const start = {
    at: launch.at,
    order: launch.order,
    colour,
    title: (
      <>
        {link} <SettingLabel setting={launch} isRequested={launch.effortFrom === "ledger"} />
      </>
    ),
    details: [
      launch.description,
      parts.length > 1 && `part ${parts.indexOf(launch) + 1} of ${parts.length}`,
      lasted(launch.runs[0] ?? launch),
      launch.linkedBy && `linked by ${LINKED_BY[launch.linkedBy]}`,
    ],
    figure: spendInWords(launch),
  };
  const resumes = launch.runs
    .slice(1)
    .map((run) => ({ at: run.at, order: run.order, colour, title: <>{link} resumed</>, details: [lasted(run)] }));
  return [start, ...resumes];
}

function verdictEvent(item: Item, given: Verdict): Event {
  const round = item.rounds.findIndex(({ verdicts }) => verdicts.includes(given)) + 1;
  const { at, order, verdict, seat, head, blocking, confidence } = given;
  return {
    at,
    order,
    title: (
      <>
        <Badge tone={VERDICT_TONES[verdict]}>{verdict}</Badge> from {seat ?? "a gate"}
        {round > 0 && `, fix round ${round}`}
      </>
    ),
    details: [
      head && `head ${head.slice(0, 7)}`,
      blocking ? plural(blocking, "blocking finding") : null,
      confidence && `confidence ${confidence}`,
    ],
  };
}

const unreadEvents = (item: Item, gate: Part): Event[] =>
  unreadRuns(gate, item).map(({ end, endOrder }) => ({
    at: end,
    order: endOrder,
    title: `A report from ${gate.seat} that could not be read`,
    details: ["It has no verdict in words that Seatwise knows, so it counts neither way."],
  }));

/** When each was written. The one that brought the item in shows as its merge too. */
function commitEvents({ made, merge }: Item): Event[] {
  const makings = groupBy(made, ({ commit }) => commit);
  const commits = unique([...makings.keys(), ...(merge?.commits ?? []).filter((commit) => commit !== merge?.commit)]);
  return commits.map((commit) => {
    const own = makings.get(commit);
    const by = own?.some((one) => one.by === "commit") ? "its agent made it" : "it holds lines that its agent wrote";
    return {
      ...timed(writtenAt(commit)),
      title: (
        <>
          Commit <code>{commit.sha.slice(0, 7)}</code> <span className="min-w-0">{commit.subject}</span>
        </>
      ),
      details: [
        own ? by : "it landed with the item",
        commit.linesAdded ? `${plural(commit.linesAdded, "code line")} added` : null,
      ],
    };
  });
}

/** A gate's round shows as its verdicts. */
const roundEvents = ({ rounds }: Item): Event[] =>
  rounds.flatMap((round, index) =>
    round.kind === "gate"
      ? []
      : { ...timed(round.at), title: `Fix round ${index + 1}`, details: [`called by ${callerOf(round)}`] },
  );

const correctionsTo = (view: View, { id, parts }: Item): Decision[] =>
  unique(parts.map(({ key }) => key))
    .flatMap((key) => standingCorrections(launchWithKey(view.team, key)?.corrections ?? []))
    .filter(({ item }) => item?.toLowerCase() === id.toLowerCase());

function decisionInWords(decision: Decision): string {
  if (decision.kind === "keep") return "forgot other work, and its escape was kept";
  if (decision.kind === "link") return `linked ${decision.part ? "a part of a launch" : "a launch"} to it`;
  if (decision.kind === "tier") return `set the tier to ${decision.tier ?? "that of the records"}`;
  if (decision.kind === "status") return `set the status to ${decision.status ?? "that of the records"}`;
  return {
    confirm: "confirmed an escape",
    dismiss: "dismissed an escape",
    record: "recorded an escape",
    undo: "took a ruling back",
  }[decision.action];
}

export function eventsOf(view: View, item: Item): Event[] {
  const { merge } = item;
  const events: Event[] = [
    ...(item.addedAt === null ? [] : [{ ...timed(item.addedAt), title: "Added" }]),
    ...roundEvents(item),
    ...item.parts.flatMap((launch) => launchEvents(view, launch)),
    ...item.verdicts.map((given) => verdictEvent(item, given)),
    ...item.parts.flatMap((part) => unreadEvents(item, part)),

    ...commitEvents(item),
    ...item.escapes.map(({ at, status, summary }) => ({
      ...timed(at),
      title: (
        <>
          Escape <EscapeStatus status={status} />
        </>
      ),
      details: [summary],
    })),
    ...item.related.map(({ commit, own, total }) => ({
      ...timed(commit.at),
      title: "A related fix, and no escape",
      details: [`${commit.sha.slice(0, 7)} ${commit.subject}`, `${own} of its ${total} code lines were this item's`],
    })),
    ...[...item.decisions, ...correctionsTo(view, item)].map((one) => ({
      ...timed(one.at),
      title: `The steward ${decisionInWords(one)}`,
      details: [one.reason],
    })),
  ];
  if (merge) {
    const commit = merge.commit && `${merge.commit.sha.slice(0, 7)} ${merge.commit.subject}`;
    events.push({
      ...timed(merge.at),
      title: <Badge tone="good">Merged</Badge>,
      details: [commit, `shown by ${MERGE_FOUND_BY[merge.foundBy]}`],
    });
  }
  return events.sort((a, b) => a.order - b.order);
}

export function Timeline({ view, item }: { view: View; item: Item }) {
  return (
    <Card title="Timeline">
      <ol className="text-[13px]">
        {eventsOf(view, item).map(({ at, colour, title, details, figure }, index) => (
          <li key={index} className="group flex gap-3 sm:gap-4">
            <span className="w-12 shrink-0 pt-0.5 text-xs text-soft tabular-nums sm:w-22">
              <Time view={view} at={at} />
            </span>
            <div className="relative min-w-0 grow border-l pb-4 pl-4 group-last:border-transparent group-last:pb-0">
              <span
                className="absolute top-1.5 -left-[5px] size-[9px] rounded-full bg-edge ring-3 ring-card"
                style={{ background: colour }}
              />
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <span className="flex min-w-0 flex-wrap items-baseline gap-x-2">{title}</span>
                <span className="tabular-nums">{figure}</span>
              </div>
              <p className="mt-0.5 text-xs text-soft">{details?.filter(Boolean).join(" · ")}</p>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
