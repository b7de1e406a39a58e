import type { Setting } from "../../lib/model";
import { formatNamed } from "../../lib/reports/audit/mismatch";
import type { Column } from "../components/column";
import { Unmeasured } from "../components/figure";
import { SettingLabel } from "../components/setting";

const isEmpty = ({ model, effort }: Setting) => model === null && effort === null;

/** A setting that may name only one of its parts, or neither. */
export const namedColumn = <Row,>(header: string, settingOf: (row: Row) => Setting, why: string): Column<Row> => ({
  header,
  value: (row) => (isEmpty(settingOf(row)) ? null : formatNamed(settingOf(row))),
  cell(row) {
    const setting = settingOf(row);
    if (isEmpty(setting)) return <Unmeasured why={why} />;
    return setting.model ? <SettingLabel setting={setting} /> : formatNamed(setting);
  },
});
