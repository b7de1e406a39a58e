import { longestDays } from "../../lib/model";
import { planSuggested, requestFor } from "../../lib/reports/trials/starting";
import { type Trial as Suggestion, suggestTrials, TOP_TRIALS } from "../../lib/reports/trials/trials";
import { basisSentence, ESTIMATE_NOTE, paceSentence, stepTitle } from "../../lib/reports/trials/words";
import { formatDollars, formatPercent, formatSetting, plural } from "../../lib/text/format";
import { Badge } from "../components/badge";
import { Card, Disclosure, List } from "../components/card";
import { Code } from "../components/code";
import { Meter } from "../components/meter";
import { Prose } from "../components/prose";
import { cached, type View } from "../components/view";
import { Step } from "../routing/columns";
import { Setup } from "./setup";
import { TrialForm } from "./trial-form";

const knownSuggestions = cached(suggestTrials);

interface Props {
  view: View;
  suggestion: Suggestion;
}

function LinesToPaste({ suggestion: { lines, row } }: Pick<Props, "suggestion">) {
  return lines.map(({ where, text }) => (
    <div key={where} className="space-y-1.5">
      <p className="text-xs leading-relaxed text-soft">
        <Prose text={where} />
      </p>
      <Code text={text} label={`the lines for ${row.seat}`} />
    </div>
  ));
}

/** The coin where it can run the trial as named, else the reason and the lines to paste. */
function HowToStart({ view, suggestion }: Props) {
  const plan = planSuggested(view.team, suggestion);
  if (typeof plan === "string") {
    return (
      <>
        <p className="text-xs leading-relaxed">
          <Prose text={plan} />
        </p>
        <LinesToPaste suggestion={suggestion} />
      </>
    );
  }
  return (
    <>
      <TrialForm fields={requestFor(suggestion)} button="Start" of={stepTitle(suggestion)} />
      <p className="text-xs leading-relaxed text-soft">
        The coin gives {formatSetting(plan.to)} about half of the items, so allow twice the time. It ends within{" "}
        {longestDays(plan)} days. {plan.notes.join(" ")}
      </p>
      <Setup trial={plan} isFolded />
    </>
  );
}

/** Two columns, where the list that it stands in is wide enough. */
export function OneSuggestion({ view, suggestion }: Props) {
  const { row, from, to, saving, progress, needed } = suggestion;
  return (
    <li className="grid gap-x-8 gap-y-3 @3xl:grid-cols-2">
      <div className="min-w-0 space-y-1.5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Step view={view} row={row} from={from} to={to} />
          {progress !== null && <Badge>tried before</Badge>}
        </div>
        {saving && (
          <p className="tabular-nums">
            <span className="text-lg font-semibold">{formatDollars(saving.perMonth)}</span>{" "}
            <span className="text-soft">a month ({formatPercent(saving.share)}), estimated saving</span>
          </p>
        )}
        <p className="text-[13px] leading-relaxed text-soft">
          <Prose text={`${basisSentence(suggestion)} ${paceSentence(suggestion)}`} />
        </p>
        {progress !== null && <Meter value={progress} max={needed} label={`${progress} of ${needed} merged items`} />}
      </div>
      <div className="min-w-0 space-y-1.5">
        <HowToStart view={view} suggestion={suggestion} />
      </div>
    </li>
  );
}

/** One that has merges already is always in view, however little it may save. */
export function Suggestions({ view }: { view: View }) {
  const all = knownSuggestions(view.team, view.filter);
  const isInView = (one: Suggestion, index: number) => index < TOP_TRIALS || one.progress !== null;
  const entryOf = (one: Suggestion) => <OneSuggestion key={one.row.classKey} view={view} suggestion={one} />;
  const rest = all.filter((one, index) => !isInView(one, index));
  return (
    <Card id="suggested" title="Trials worth running" note={all.length > 0 && ESTIMATE_NOTE} flush>
      <List>
        {all.filter(isInView).map(entryOf)}
        {rest.length > 0 && (
          <li>
            <Disclosure summary={plural(rest.length, "more trial")}>
              <ul className="space-y-6">{rest.map(entryOf)}</ul>
            </Disclosure>
          </li>
        )}
        {!all.length && (
          <li className="text-[13px] text-soft">
            None here. A seat gets one when it has run lately on a known model, has a cheaper setting above its floor,
            and has no trial running and no proposal that waits for you.
          </li>
        )}
      </List>
    </Card>
  );
}
