import type { Host } from "../../../model/facts";
import type { Setting } from "../../../model/settings/setting";
import type { Floor, Prescription } from "../../../model/table";

/** The table that a team's framework ships with. Seats are in lower case. */
export interface Convention {
  title: string;
  rowOf(seat: string, host: Host): Prescription | undefined;
  floorsOf?(seat: string): Floor[];
  /** Where to change a row that no file of the project can hold, as one sentence. */
  adviceFor?(seat: string, host: Host, to: Setting): string | undefined;
}

/** From "opus high", or a model alone. */
export function setting(words: string): Setting {
  const [model = null, effort = null] = words.split(" ");
  return { model, effort };
}

/** A setting, then any others by the condition that allows them. */
export const row = (words: string, conditions: Record<string, string> = {}): Prescription => ({
  setting: setting(words),
  conditions: Object.entries(conditions).map(([when, other]) => ({ when, setting: setting(other) })),
});

export const isLookup = (seat: string): boolean => seat === "explore" || seat === "explorer";
