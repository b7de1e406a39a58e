import type { CSSProperties } from "react";
import type { Setting } from "../../lib/model";
import { formatModel } from "../../lib/text/format";
import { colourOf } from "./colours";

const REQUESTED = "The effort that was requested. The ledger does not record the one that ran.";

/** A model and effort in the family's colour. */
export function SettingLabel({ setting, isRequested }: { setting: Setting; isRequested?: boolean }) {
  return (
    <span className="setting" style={{ "--swatch": colourOf(setting) } as CSSProperties}>
      {formatModel(setting.model)}{" "}
      {setting.effort && (
        <span className="text-soft" data-hint={isRequested ? REQUESTED : undefined}>
          {setting.effort}
          {isRequested && " (requested)"}
        </span>
      )}
    </span>
  );
}

export function SettingChange({ from, to }: { from: Setting; to: Setting }) {
  return (
    <span className="inline-flex flex-wrap items-baseline gap-x-2">
      <SettingLabel setting={from} />
      <span role="img" aria-label="to" className="text-soft">
        →
      </span>
      <SettingLabel setting={to} />
    </span>
  );
}
