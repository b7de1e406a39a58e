// From a suggestion to the trial that would run it: one command in the terminal, one click on a page.
import type { TableRow, Team } from "../../model";
import { formatSetting } from "../../text/format";
import { isUserError } from "../../util";
import { canBeAssigned, planTrial, type TrialPlan } from "./plan";
import type { Trial as Suggestion } from "./trials";

/** The class, as a request names it. */
export const classFields = ({ project, host, seat, type, tier }: TableRow) => ({
  project: project.id,
  host: host.name,
  seat: seat === "session" ? seat : (type ?? seat),
  ...(tier && { tier }),
});

export const requestFor = ({ row, to }: Suggestion) => ({ ...classFields(row), to: formatSetting(to) });

/** Text where the coin cannot run it as named, which says why. */
export function planSuggested(team: Team, suggestion: Suggestion): TrialPlan | string {
  if (!canBeAssigned(suggestion.row)) return "The coin cannot reach this seat, so it is tried by hand.";
  try {
    return planTrial(team, requestFor(suggestion));
  } catch (error) {
    if (isUserError(error)) return error.message;
    throw error;
  }
}

/** A name from a record must not become a command or an option of its own, in any shell. */
const SAFE = /^\w[\w .:/@-]*$/;

/** Null where it would be refused, or cannot be written safely. */
export function commandToStart(team: Team, suggestion: Suggestion): string | null {
  const { seat, ...options } = requestFor(suggestion);
  const isSafe = [seat, ...Object.values(options)].every((value) => SAFE.test(value));
  if (!isSafe || typeof planSuggested(team, suggestion) === "string") return null;
  const word = (value: string) => (value.includes(" ") ? `"${value}"` : value);
  const flags = Object.entries(options).map(([name, value]) => `--${name} ${word(value)}`);
  return ["seatwise trial start", word(seat), ...flags].join(" ");
}
