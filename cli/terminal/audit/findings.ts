import type { Finding } from "../../../lib/model";
import type { Audit } from "../../../lib/reports/audit/audit";
import { type FindingGroup, TOP_GROUPS } from "../../../lib/reports/audit/groups";
import { describeExtent, findingsSentence, followedSentence } from "../../../lib/reports/audit/words";
import { plain } from "../text";
import { firstFew, inProject, type Layout, section } from "./layout";

const EXAMPLES = 3;

function exampleLine({ launch, itemId, project, detail }: Finding, layout: Layout): string {
  const subject = [itemId, launch?.seat, launch?.agentId].filter(Boolean).join(" ");
  return plain(`   - ${subject && `${subject}: `}${detail}${inProject(layout, project)}`);
}

const groupLines = (group: FindingGroup, index: number, layout: Layout) => [
  "",
  `${index + 1}. ${group.title} [${group.kind}${group.level === "advice" ? ", advice" : ""}]: ${describeExtent(group)}`,
  `   ${plain(group.cause)}`,
  `   Remedy: ${plain(group.remedy)}`,
  ...firstFew(group.findings, EXAMPLES, layout, (finding) => [exampleLine(finding, layout)], "   - "),
];

export const findingLines = (audit: Audit, layout: Layout): string[] => [
  `${followedSentence(audit)} ${findingsSentence(audit)}`,
  ...section(
    "FINDINGS",
    firstFew(audit.groups, TOP_GROUPS, layout, (group, index) => groupLines(group, index, layout), "\n"),
  ),
];
