import type { Escape, Item } from "../../model/item";
import type { Proposal } from "../rule/proposal";

/** The suspected escapes that are all that stands between a proposal and `ready`. */
export function waitingEscapes(proposals: Proposal[]): { item: Item; escape: Escape; proposal: Proposal }[] {
  const waiting = proposals
    .filter(({ status }) => status === "review")
    .flatMap((proposal) => proposal.liveEscapes.map((live) => ({ ...live, proposal })));
  return waiting.filter((one, place) => waiting.findIndex((other) => other.escape === one.escape) === place);
}
