import { makeProposals } from "../../lib/reports/rule/proposals";
import { cached } from "../components/cached";

export const knownProposals = cached(makeProposals);
