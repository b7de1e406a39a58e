import type { Trial } from "../../lib/model";
import { dashboard } from "../../server/dashboard";
import { Disclosure } from "../components/card";
import { Code } from "../components/code";
import { Prose } from "../components/prose";

/** What the coin needs before it can assign anything. */
export function Setup({ trial, isFolded }: { trial: Pick<Trial, "host" | "reach">; isFolded?: boolean }) {
  const step = dashboard().stepToAssign(trial);
  if (!step) return <p className="text-xs text-soft">The hook is installed.</p>;
  const body = (
    <div className="min-w-0 space-y-1.5">
      <p className="text-xs leading-relaxed text-soft">
        <Prose text={step.sentence} />
      </p>
      <Code text={step.commands.join("\n")} label="the commands" />
    </div>
  );
  return isFolded && trial.reach.type ? (
    <Disclosure summary="It needs the hook, installed once">{body}</Disclosure>
  ) : (
    body
  );
}
