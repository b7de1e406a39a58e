import { readTableFiles } from "../../ingest/read/tables/current-files";
import { EXPORT_FORMATS, type Export, type ExportFormat, exportProposals } from "../../lib/export/export";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { canExport, makeProposals } from "../../lib/reports/rule/proposals";
import { UserError } from "../../lib/util";
import { cached, type View } from "../components/view";

export const knownProposals = cached(makeProposals);

export const canPick = (proposal: Proposal): boolean => canExport(proposal) && !proposal.cannotApply;

/** Until the reader picks, it is what `seatwise export` would print for one project. */
export function pickedOf({ query }: View, proposals: Proposal[]): Proposal[] {
  const ids = query.pick?.split(" ");
  if (ids) return proposals.filter((proposal) => canPick(proposal) && ids.includes(proposal.id));
  const chosen = proposals.filter((proposal) => proposal.isChosen && canPick(proposal));
  return chosen.filter(({ project }) => project === chosen[0]?.project);
}

export function formatOf({ query: { format = "patch" } }: View): ExportFormat {
  const known = Object.keys(EXPORT_FORMATS) as ExportFormat[];
  const found = known.find((name) => name === format);
  if (!found) throw new UserError(`"${format}" is no format: use ${known.join(", ")}.`);
  return found;
}

export const exportPicked = (format: ExportFormat, picked: Proposal[]): Export =>
  exportProposals(format, picked, readTableFiles(picked));
