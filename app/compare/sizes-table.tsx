import { MEASURES } from "../../lib/reports/compare/measure";
import type { Side } from "../../lib/reports/compare/side";
import { type Outcomes, sumOutcomes } from "../../lib/reports/outcomes/outcomes";
import { BAND_WORDS, BANDS, type Band, byBand } from "../../lib/reports/outcomes/sizes";
import { formatCount, formatMean } from "../../lib/text/format";
import { type Column, escapesColumn } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import type { CompareProps } from "./side";

interface SizeRow {
  band: Band;
  side: Side;
  outcomes: Outcomes;
}

export function SizesTable({ comparison: { sides, measure } }: CompareProps) {
  const banded = sides.map((side) => ({ side, bands: byBand(side.finished) }));
  const rows = BANDS.flatMap((band) =>
    banded.flatMap(({ side, bands }) => {
      const stints = bands.get(band);
      return stints ? { band, side, outcomes: sumOutcomes(stints) } : [];
    }),
  );
  if (rows.every(({ band }) => band === "unsized")) return null;
  const perItem = `${measure}PerCompletedItem` as const;
  const columns: Column<SizeRow>[] = [
    { header: "Size", value: ({ band }) => BAND_WORDS[band] },
    ...settingColumns<SizeRow>(
      ({ side }) => side.setting,
      ({ side }) => side.effortIsRequested,
    ),
    { header: "Completed", value: ({ outcomes }) => outcomes.completed, format: formatCount },
    {
      header: `${MEASURES[measure].name} of the seat`,
      value: ({ outcomes }) => outcomes[perItem],
      n: ({ outcomes }) => outcomes.coverage[measure],
      format: MEASURES[measure].format,
      why: WHY_UNMEASURED[perItem],
    },
    {
      header: "Fix rounds",
      hint: DEFINITIONS.fixRoundsPerItem,
      value: ({ outcomes }) => outcomes.fixRoundsPerItem,
      n: ({ outcomes }) => outcomes.coverage.fixRounds,
      format: formatMean,
      why: WHY_UNMEASURED.fixRounds,
    },
    escapesColumn(({ outcomes }: SizeRow) => outcomes),
  ];
  return (
    <TableCard title="By size" note="Per completed item. Abandoned work has no size." columns={columns} rows={rows} />
  );
}
