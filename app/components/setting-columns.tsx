import type { Setting } from "../../lib/model";
import { isMeasured } from "../../lib/model";
import type { Column } from "./column";
import { Unmeasured } from "./figure";
import { SettingLabel } from "./setting";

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
