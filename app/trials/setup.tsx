import type { TrialTerms } from "../../lib/model";
import { Prose } from "../components/prose";
import type { View } from "../components/view";

/** What the coin needs before it can assign anything. */
export function Setup({ terms: { seat, host } }: { view: View; terms: Pick<TrialTerms, "seat" | "host"> }) {
  const text =
    seat === "session"
      ? `Start each session with \`seatwise run ${host}\`.`
      : "It needs the hook, installed once: `seatwise hook-settings` prints it.";
  return (
    <p className="text-xs leading-relaxed text-soft">
      <Prose text={text} />
    </p>
  );
}
