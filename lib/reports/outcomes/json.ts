// The shapes that `--json` prints. Scripts rely on them: add keys, and never change one.

import type { Item } from "../../model";
import { isoOf } from "../../util";
import { type Row, wholeItem } from "./rows";
import type { LaunchSpend } from "./spending";

export const rowJson = ({ stints: _, ...row }: Row) => row;

export const launchJson = ({ launch, requests, tokens, cost, ledgerTokens }: LaunchSpend) => ({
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
  startedAt: isoOf(launch.at),
  endedAt: isoOf(launch.end),
  runs: launch.runCount,
  requests,
  tokens,
  outputIsLowerBound: launch.outputIsLowerBound,
  cost,
  ledgerTokens,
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
    launches: item.launches.length,
    verdicts: item.verdicts.map(({ verdict, seat, head, blocking, foundIn }) => ({
      verdict,
      seat,
      head,
      blocking,
      foundIn,
    })),
    fixRounds: item.fixRounds,
    blockingFindings,
    escapes: item.escapes.map(({ id, kind, status, summary }) => ({ id, kind, status, summary })),
    escapesUnmeasured: item.unchecked,
    totalTokens: tokens,
    cost,
    ledgerTokens,
  };
}
