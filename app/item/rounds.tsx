import type { Item, Round } from "../../lib/model";
import { unique } from "../../lib/util";
import { Badge } from "../components/badge";
import { Card, List } from "../components/card";
import { Time } from "../components/time";
import type { View } from "../components/view";

const EVIDENCE: Record<Round["evidence"], string> = {
  verdict: "A FIX verdict before the merge.",
  "review-commit": "A commit says that it answers a review.",
  "fetched-comments": "The agent fetched the pull request's comments, and edits followed.",
  "pasted-findings": "A prompt pasted graded findings, and edits followed.",
  amend: "A later turn amended the commit before it was pushed.",
  "own-fix": "A later turn fixed its lines before they were pushed.",
};

export function callerOf({ kind, verdicts }: Round): string {
  if (kind === "gate") return unique(verdicts.map(({ seat }) => seat ?? "a gate")).join(" and ");
  return kind === "owner" ? "the session's owner" : "a person or a bot, whose name is not recorded";
}

export function Rounds({ view, item }: { view: View; item: Item }) {
  if (!item.rounds.length) return null;
  const isLowerBound = item.rounds.some(({ kind }) => kind !== "gate");
  const note = isLowerBound && "Rounds that no gate called are a lower bound: one that left no trace is missed.";
  return (
    <Card title="Fix rounds" note={note} flush>
      <List>
        {item.rounds.map((round, index) => (
          <li key={index} className="text-[13px]">
            <div className="flex flex-wrap items-baseline gap-x-2">
              <span className="font-medium">Round {index + 1}</span> <Badge tone="warn">{round.kind}</Badge>{" "}
              <span className="min-w-0 grow">called by {callerOf(round)}</span>{" "}
              <span className="text-xs text-soft">
                <Time view={view} at={round.at} />
              </span>
            </div>
            <p className="mt-0.5 text-xs text-soft">
              {EVIDENCE[round.evidence]} {round.head && `Head ${round.head.slice(0, 7)}.`}{" "}
              {round.commit && `Answered in ${round.commit.sha.slice(0, 7)} ${round.commit.subject}`}
            </p>
          </li>
        ))}
      </List>
    </Card>
  );
}
