import { NO_FILTER } from "../../lib/model";
import { classNameOf } from "../../lib/reports/rule/wording";
import type { TrialResult } from "../../lib/reports/trials/result";
import {
  changeInCost,
  decisionSentence,
  explainResult,
  stateSentence,
  straySentence,
  trialTitle,
  unpricedSentence,
} from "../../lib/reports/trials/result-words";
import { formatCount, formatMean } from "../../lib/text/format";
import { addressOf } from "../components/address";
import { Badge } from "../components/badge";
import { Card } from "../components/card";
import { Link } from "../components/link";
import { SettingChange } from "../components/setting";
import type { View } from "../components/view";
import { knownProposals } from "../proposals/picked";
import { ProposalStatus } from "../proposals/status";
import { ArmsTable } from "./arms-table";
import { DifferenceRow } from "./difference";
import { Setup } from "./setup";
import { TrialForm } from "./trial-form";

interface Props {
  view: View;
  result: TrialResult;
}

const signed = (format: (size: number) => string) => (value: number) =>
  `${value < 0 ? "−" : value > 0 ? "+" : ""}${format(Math.abs(value))}`;

function Differences({ result: { cost, fixRounds, escapes } }: Pick<Props, "result">) {
  return (
    <div className="space-y-2">
      <dl className="space-y-2">
        <DifferenceRow
          label="Cost per merged item"
          hint="All that the arm spent, by every seat, over its merged items."
          difference={cost}
          format={changeInCost}
          scale={Math.log1p}
          why="Unmeasured: each arm needs a merged item, and prices for most of its work."
        />
        <DifferenceRow
          label="Fix rounds per item"
          hint="Of the finished items that were reviewed."
          difference={fixRounds}
          format={signed(formatMean)}
          why="Unmeasured: each arm needs a finished item that was reviewed."
        />
        <DifferenceRow
          label="Escapes per 100"
          hint="Merged items with a confirmed escape, for each 100 merged."
          difference={escapes}
          format={signed((share) => formatCount(share * 100))}
          why="Unmeasured: each arm needs a merged item, and every merge must be checked."
        />
      </dl>
      <p className="text-xs text-soft">
        The lower arm against the table's. Left of the line is better, and a bar that crosses it decides nothing. The
        intervals hold however often you look.
      </p>
    </div>
  );
}

function ItsProposal({ view, result: { counted } }: Props) {
  const proposal = knownProposals(view.team, NO_FILTER).find((one) =>
    one.counted.some(({ item, first }) => first.trial?.arm === "lower" && counted.lower.includes(item)),
  );
  if (!proposal) return null;
  return (
    <p className="flex items-center gap-2 text-[13px]">
      <Link href={`${addressOf("/proposals", { tz: view.query.tz })}#${proposal.id}`}>The rule's proposal</Link>
      <ProposalStatus proposal={proposal} />
    </p>
  );
}

export function ResultCard({ view, result }: Props) {
  const { trial, project, arms } = result;
  const [strays, hasLaunches] = [straySentence(result), arms.table.units.length + arms.lower.units.length > 0];
  const title = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      {classNameOf(trial)} <span className="font-normal text-soft">in {project?.name ?? trial.project}</span>{" "}
      <Badge tone={trial.stopped ? "neutral" : "accent"}>{trial.stopped ? "Stopped" : "Running"}</Badge>
    </span>
  );
  const change = (
    <span className="mt-1 block text-sm text-ink">
      <SettingChange from={trial.from} to={trial.to} />
    </span>
  );
  const stop = !trial.stopped && <TrialForm fields={{ stop: trial.id }} button="Stop" of={trialTitle(trial)} />;
  return (
    <Card id={trial.id} title={title} note={change} actions={stop} flush>
      <div className="grid gap-x-10 gap-y-4 px-4 pb-4 sm:px-5 lg:grid-cols-[2fr_3fr]">
        <div className="min-w-0 space-y-2">
          <p className="text-[15px] font-medium">{decisionSentence(result)}</p>
          <p className="text-[13px] leading-relaxed text-soft">{explainResult(result).join(" ")}</p>
          <ItsProposal view={view} result={result} />
        </div>
        {hasLaunches ? <Differences result={result} /> : !trial.stopped && <Setup trial={trial} />}
      </div>
      {hasLaunches && <ArmsTable view={view} result={result} />}
      <p className="border-t px-4 py-2.5 text-xs leading-relaxed text-soft sm:px-5">
        {strays && (
          <Link href={addressOf("/launches", { trial: trial.id, only: "strays", tz: view.query.tz })}>{strays}</Link>
        )}{" "}
        {unpricedSentence(result)} {stateSentence(result, view.filter.zone)} Its id is {trial.id}.
      </p>
    </Card>
  );
}
