import { linkageSentence, type Share } from "../../lib/reports/outcomes/linkage";
import { formatDollars, plural } from "../../lib/text/format";

const WIDTH = 10;

/** What reached a merged item, then each reason that the rest did not, with its step. */
export function linkageLines(shares: Share[]): string[] {
  const rest = shares.filter(({ key, cost }) => key !== "merged" && cost !== 0);
  const lines = rest.flatMap(({ label, cost, launches, step }) => [
    `${formatDollars(cost).padStart(WIDTH)}  ${label} (${plural(launches, "launch", "launches")})`,
    ...(step ? [`${" ".repeat(WIDTH)}  ${step}`] : []),
  ]);
  const opening = linkageSentence(shares) ?? "No spending has a price.";
  return shares.length ? [opening, ...lines, ""] : [];
}
