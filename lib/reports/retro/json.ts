import { rowJson } from "../outcomes/json";
import type { Contribution } from "../outcomes/outcomes";
import { proposalJson } from "../rule/json";
import { resultJson } from "../trials/json";
import { changeInWords, trialInWords } from "./news";
import { leadingProposals, type Retro } from "./retro";

const itemJson = ({ item, fixRounds, tokens, cost, ledgerTokens }: Contribution) => ({
  id: item.id,
  project: item.project.id,
  status: item.status,
  fixRounds,
  tokens,
  cost,
  ledgerTokens,
});

/** What `retro --json` prints. Scripts rely on these keys: add, and never rename. */
export function retroJson(retro: Retro) {
  return {
    since: retro.days?.since ?? null,
    until: retro.days?.until ?? null,
    summary: retro.sentences.join(" "),
    totals: retro.totals,
    measurements: retro.measurements.map(({ key, value, n, before }) => ({
      key,
      value,
      n: n ?? null,
      previous7Days: before,
    })),
    rows: retro.rows.map(rowJson),
    costliest: retro.costliest.map(itemJson),
    mostReworked: retro.reworked.map(itemJson),
    changed: retro.news.map(({ sentence }) => sentence),
    needsRuling: retro.waiting.map(({ item, escape: { id, kind, summary }, proposal }) => ({
      item: item.id,
      project: item.project.id,
      escape: id,
      kind,
      summary,
      proposal: proposal.id,
    })),
    faults: retro.faults.map(({ kind, cause, remedy, findings }) => ({
      kind,
      cause,
      remedy,
      findings: findings.length,
    })),
    changesToUndo: retro.changesToUndo.map(changeInWords),
    proposals: leadingProposals(retro).map(proposalJson),
    trial: retro.trial ? trialInWords(retro.trial) : null,
    trialCommand: retro.trialCommand,
    trials: retro.trials.map(resultJson),
  };
}
