// What `audit --json` prints. Scripts rely on these keys: add, and never rename.

import { settingOf } from "../../model";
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
