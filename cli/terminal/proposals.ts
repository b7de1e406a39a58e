import type { Proposal } from "../../lib/reports/rule/proposal";
import { BY_MODEL_ALONE, explainProposal, explainStatus, titleOf } from "../../lib/reports/rule/wording";
import { plural } from "../../lib/text/format";
import { plain } from "./text";

const MOST_WAITING = 8;
const INDENT = " ".repeat(12);

/** Ready changes in full, then the nearest of the others, each with what it lacks. */
export function proposalLines(proposals: Proposal[]): string[] {
  if (!proposals.length) return ["No proposal: no item in the window ran on a lower setting than its table's."];
  const severalProjects = proposals.some(({ project }) => project !== proposals[0]?.project);
  const ready = proposals.filter(({ status }) => status === "ready");
  const waiting = proposals.filter(({ status }) => status !== "ready");
  const lines = [...ready, ...waiting.slice(0, MOST_WAITING)].flatMap((proposal) => {
    const word = proposal.direction === "up" ? "step up" : proposal.status;
    const status = proposal.past && proposal.status === "ready" ? `was ${word}` : word;
    const title = `${titleOf(proposal)}${severalProjects ? ` (${proposal.project.name})` : ""}`;
    const sentences =
      proposal.status === "ready"
        ? explainProposal(proposal)
        : [explainStatus(proposal), ...(proposal.isByModelAlone ? [BY_MODEL_ALONE] : [])];
    return [status.padEnd(INDENT.length) + plain(title), ...sentences.map((sentence) => INDENT + plain(sentence))];
  });
  const hidden = waiting.length - MOST_WAITING;
  if (hidden > 0) lines.push(`${plural(hidden, "more candidate")} in --json and on the dashboard.`);
  if (proposals.some(({ isChosen, cannotApply }) => isChosen && !cannotApply))
    lines.push("To print the change: seatwise export");
  return lines;
}
