// A model and its effort: their colour, their label and their columns.

import type { CSSProperties } from "react";
import { effortRank, familyOf, isMeasured, type Setting } from "../../lib/model";
import { formatModel } from "../../lib/text/format";
import type { Column } from "./column";
import { Unmeasured } from "./figure";

const HUES: Record<string, number> = {
  haiku: 160,
  sonnet: 225,
  opus: 295,
  fable: 50,
  luna: 190,
  terra: 125,
  sol: 85,
  astra: 355,
};

/** A family keeps its hue everywhere, and a higher effort is a darker shade. A model with no rank is grey. */
export function colourOf({ model, effort }: Setting): string {
  const hue = HUES[familyOf(model)?.name ?? ""];
  const shade = Math.max(1, Math.min((effortRank(effort) ?? 3.5) - 1, 5.5));
  return `oklch(calc(var(--shade) + ${shade} * var(--shade-step)) ${hue ? `0.14 ${hue}` : "0.02 270"})`;
}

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

/** One cell on the page, and a model and an effort in the download. */
export function settingColumns<Row>(
  settingOf: (row: Row) => Setting,
  isRequested?: (row: Row) => boolean,
): Column<Row>[] {
  return [
    {
      header: "Model",
      value: (row) => settingOf(row).model,
      cell: (row) => (
        <>
          <SettingLabel setting={settingOf(row)} isRequested={isRequested?.(row)} />{" "}
          {!settingOf(row).effort && !isMeasured(settingOf(row)) && (
            <Unmeasured why="Unmeasured: no record gives the effort." />
          )}
        </>
      ),
    },
    { header: "Effort", value: (row) => settingOf(row).effort, csvOnly: true },
  ];
}
