import { suggestTrials, TOP_TRIALS, type Trial } from "../../lib/reports/trials/trials";
import { basisSentence, ESTIMATE_NOTE, paceSentence } from "../../lib/reports/trials/words";
import { formatDollars, formatPercent, plural } from "../../lib/text/format";
import { Badge } from "../components/badge";
import { Card, Disclosure, List } from "../components/card";
import { Code } from "../components/code";
import { Meter } from "../components/meter";
import { Prose } from "../components/prose";
import { cached, type View } from "../components/view";
import { Step } from "./columns";

const knownTrials = cached(suggestTrials);

/** Two columns, where the list that it stands in is wide enough. */
export function OneTrial({ view, trial }: { view: View; trial: Trial }) {
  const { row, from, to, saving, progress, needed, lines } = trial;
  return (
    <li className="grid gap-x-8 gap-y-3 @3xl:grid-cols-2">
      <div className="min-w-0 space-y-1.5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Step view={view} row={row} from={from} to={to} />
          {progress !== null && <Badge tone="accent">running</Badge>}
        </div>
        {saving && (
          <p className="tabular-nums">
            <span className="text-lg font-semibold">{formatDollars(saving.perMonth)}</span>{" "}
            <span className="text-soft">a month ({formatPercent(saving.share)}), estimated saving</span>
          </p>
        )}
        <p className="text-[13px] leading-relaxed text-soft">
          {basisSentence(trial)} {paceSentence(trial)}
        </p>
        {progress !== null && <Meter value={progress} max={needed} label={`${progress} of ${needed} merged items`} />}
      </div>
      <div className="min-w-0 space-y-1.5">
        {lines.map(({ where, text }) => (
          <div key={where} className="space-y-1.5">
            <p className="text-xs leading-relaxed text-soft">
              <Prose text={where} />
            </p>
            <Code text={text} label={`the lines for ${row.seat}`} />
          </div>
        ))}
      </div>
    </li>
  );
}

/** A running trial is always in view, however little it may save. */
export function Trials({ view }: { view: View }) {
  const trials = knownTrials(view.team, view.filter);
  if (!trials.length) return null;
  const isInView = (trial: Trial, index: number) => index < TOP_TRIALS || trial.progress !== null;
  const entryOf = (trial: Trial) => <OneTrial key={trial.row.classKey} view={view} trial={trial} />;
  const rest = trials.filter((trial, index) => !isInView(trial, index));
  return (
    <Card id="trials" title="Trials worth running" note={ESTIMATE_NOTE} flush>
      <List>
        {trials.filter(isInView).map(entryOf)}
        {rest.length > 0 && (
          <li>
            <Disclosure summary={plural(rest.length, "more trial")}>
              <ul className="space-y-6">{rest.map(entryOf)}</ul>
            </Disclosure>
          </li>
        )}
      </List>
    </Card>
  );
}
