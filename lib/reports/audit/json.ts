// What `audit --json` prints. Scripts rely on these keys: add, and never rename.

import { settingOf, type TableRow } from "../../model";
import type { Budget } from "../budget/budget";
import type { GateYield } from "../budget/gate-yield";
import type { Change } from "../trials/after-change";
import type { Trial } from "../trials/trials";
import type { Audit } from "./audit";

export function auditJson({ groups, routes }: Audit) {
  return {
    findings: groups.flatMap(({ id: group, findings }) =>
      findings.map(({ kind, launch, itemId, project, detail }) => ({
        kind,
        agentId: launch?.agentId ?? null,
        item: itemId,
        project: project.id,
        detail,
        group,
      })),
    ),
    groups: groups.map(({ findings, launches, lastAt: _, ...group }) => ({
      ...group,
      findings: findings.length,
      agentIds: launches.map(({ agentId }) => agentId),
    })),
    launches: routes.map(({ launch, row, asked, ranAsAsked, standing }) => ({
      agentId: launch.agentId,
      sessionId: launch.sessionId,
      seat: launch.seat,
      tier: row.tier,
      item: launch.itemId,
      prescribed: row.isKnown ? row.setting : null,
      asked,
      ran: settingOf(launch),
      ranAsAsked,
      standing,
      reason: launch.reason,
    })),
  };
}

const classJson = ({ project, host, seat, tier }: TableRow) => ({ project: project.id, host: host.name, seat, tier });

export const trialJson = ({ row, saving, ...trial }: Trial) => ({
  ...classJson(row),
  ...trial,
  estimatedSaving: saving,
});

export const changeJson = ({ row, at, escapedEvidence, ...change }: Change) => ({
  ...classJson(row),
  at: new Date(at).toISOString(),
  ...change,
  escapedEvidence: escapedEvidence.map(({ id }) => id),
});

export const budgetJson = ({ seats, costliest, unmeasured }: Budget) => ({
  seats: seats.map((seat) => ({
    ...seat,
    overCap: seat.overCap?.length ?? null,
    overWindow: seat.overWindow?.length ?? null,
  })),
  costliest: costliest.map(({ launch: { agentId, seat, itemId, cost }, turns, processed, peakContext }) => ({
    agentId,
    seat,
    item: itemId,
    turns,
    processed,
    peakContext,
    cost,
  })),
  unmeasuredLaunches: unmeasured,
});

export const gateYieldJson = (gate: GateYield) => ({
  ...gate,
  passedEscapes: gate.passedEscapes.map(({ item, confidence }) => ({ item: item.id, confidence })),
});
