import { proposalsOf } from "../../lib/rule/proposals";
import { cached } from "../components/cached";

export const knownProposals = cached(proposalsOf);
