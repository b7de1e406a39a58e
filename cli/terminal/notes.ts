import type { Team } from "../../lib/model";
import { gapWarnings } from "../../lib/reports/health";
import { clientPriceNotes } from "../../lib/reports/pricing-health";
import { unknownModelWarnings } from "../../lib/reports/unknown-models";
import { plural } from "../../lib/text/format";
import { plain } from "./text";

/** What a reader must know before trusting the figures above. */
export function notesOn(team: Team): string[] {
  const damaged =
    team.sources.filter(({ problems }) => problems.length).length +
    team.roots.flatMap((root) => root.unreadable).length;
  const damage = damaged
    ? [`${plural(damaged, "source")} had damage or could not be read: \`seatwise doctor\` lists each.`]
    : [];
  return [
    ...gapWarnings(team),
    ...[...unknownModelWarnings(team), ...clientPriceNotes(team)].map(plain),
    ...damage,
  ].flatMap((note) => ["", note]);
}

export const nothingFound = (what: string, { launches, items }: Team): string =>
  launches.length + items.length
    ? `No ${what} here. \`seatwise doctor\` says what was found.`
    : "No records were found. `seatwise doctor` says where Seatwise looked, and `seatwise demo` shows an invented team.";
