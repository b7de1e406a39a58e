import { classNameOf } from "../../lib/reports/rule/wording";
import type { TrialResult } from "../../lib/reports/trials/result";
import { decisionSentence, explainResult, progressSentence } from "../../lib/reports/trials/result-words";
import { Badge } from "../components/badge";
import { Card, List } from "../components/card";
import { Link } from "../components/link";
import { SettingChange } from "../components/setting";
import type { View } from "../components/view";

/** Trials in brief, on a page that is about something else. */
export function TrialLines({ view, results, note }: { view: View; results: TrialResult[]; note: string }) {
  if (!results.length) return null;
  return (
    <Card title="Assigned at random" note={note} flush>
      <List>
        {results.map((result) => {
          const { trial, project } = result;
          return (
            <li key={trial.id} className="space-y-1 text-[13px]">
              <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <Link href={`${view.href("/trials")}#${trial.id}`} className="link font-medium">
                  Trial of {classNameOf(trial)}
                  {view.team.projects.length > 1 && ` in ${project?.name ?? trial.project}`}
                </Link>
                <SettingChange from={trial.from} to={trial.to} />
                <Badge tone={trial.stopped ? "neutral" : "accent"}>{trial.stopped ? "Stopped" : "Running"}</Badge>
              </p>
              <p className="leading-relaxed text-soft">
                <strong className="font-medium text-ink">{decisionSentence(result)}</strong>{" "}
                {explainResult(result).join(" ")} {!trial.stopped && progressSentence(result)}
              </p>
            </li>
          );
        })}
      </List>
    </Card>
  );
}
