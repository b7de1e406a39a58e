// The shapes that `--json` prints. Scripts rely on them: add keys, and never change one.

import type { Item, Launch, Part } from "../../model";
import { costSourceOf } from "../../pricing/price-list";
import { isoOf, unique } from "../../util";
import { type Row, wholeItem } from "./rows";
import type { Spend } from "./spending";
import { countUnread } from "./unread";

export const rowJson = ({ stints: _, ...row }: Row) => row;

const partJson = ({ itemId, project, linkedBy, role, model, effort, at, end, tokens, cost }: Part) => ({
  item: itemId,
  project: project.id,
  linkedBy,
  role,
  model,
  effort,
  startedAt: isoOf(at),
  endedAt: isoOf(end),
  tokens,
  cost,
});

export const launchJson = ({ launch, requests, tokens, cost, ledgerTokens }: Spend<Launch>) => ({
  agentId: launch.agentId,
  sessionId: launch.sessionId,
  host: launch.host.name,
  project: launch.project.id,
  seat: launch.seat,
  role: launch.role,
  description: launch.description,
  model: launch.model,
  effort: launch.effort,
  rawModel: launch.rawModel,
  effortFrom: launch.effortFrom,
  mixed: launch.mixed,
  asked: launch.asked,
  item: launch.itemId,
  linkedBy: launch.linkedBy,
  tier: launch.tier,
  trial: launch.trial && { id: launch.trial.id, arm: launch.trial.arm },
  startedAt: isoOf(launch.at),
  endedAt: isoOf(launch.end),
  runs: launch.runCount,
  requests,
  tokens,
  outputIsLowerBound: launch.outputIsLowerBound,
  cost,
  costFrom: costSourceOf(launch),
  ledgerTokens,
  parts: launch.parts.map(partJson),
});

export function itemJson(item: Item) {
  const { tokens, cost, ledgerTokens, blockingFindings } = wholeItem(item);
  return {
    id: item.id,
    project: item.project.id,
    title: item.title,
    tier: item.tier,
    status: item.status,
    at: isoOf(item.at),
    merge: item.merge && { foundBy: item.merge.foundBy, commit: item.merge.commit?.sha ?? null },
    commits: item.merge?.commits.map(({ sha }) => sha) ?? [],
    codeLines: item.merge?.linesAdded ?? null,
    launches: unique(item.parts.map(({ key }) => key)).length,
    verdicts: item.verdicts.map(({ verdict, seat, head, blocking, foundIn }) => ({
      verdict,
      seat,
      head,
      blocking,
      foundIn,
    })),
    unreadReports: countUnread(item),
    fixRounds: item.fixRounds,
    rounds: item.rounds.map(({ kind, at, evidence }) => ({ kind, at: isoOf(at), evidence })),
    blockingFindings,
    escapes: item.escapes.map(({ id, kind, status, summary }) => ({ id, kind, status, summary })),
    escapesUnmeasured: item.unchecked,
    totalTokens: tokens,
    cost,
    ledgerTokens,
  };
}
