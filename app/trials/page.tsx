import { judgeTrials, type TrialResult } from "../../lib/reports/trials/result";
import { plural } from "../../lib/text/format";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { OwnTrial } from "./own-trial";
import { ResultCard } from "./result-card";
import { Suggestions } from "./suggestions";

export const metadata = { title: "Trials" };

function answerOf(results: TrialResult[]): string {
  const running = results.filter(({ trial }) => !trial.stopped).length;
  const stopped = results.length - running;
  const now = running ? `${plural(running, "trial is", "trials are")} running` : "No trial is running";
  return stopped ? `${now}, and ${plural(stopped, "has", "have")} stopped.` : `${now}.`;
}

export default pageOf("/trials", (view) => {
  const results = judgeTrials(view.team, view.filter);
  return (
    <>
      <PageHeader title="Trials" view={view}>
        <strong>{answerOf(results)}</strong> A coin gives each item the table's setting or a lower one, so that both get
        the same kind of work.{view.filter.period && " A trial is always judged whole, whatever the dates."}
      </PageHeader>
      {results.map((result) => (
        <ResultCard key={result.trial.id} view={view} result={result} />
      ))}
      <Suggestions view={view} />
      <OwnTrial view={view} />
    </>
  );
});
