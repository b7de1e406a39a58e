import { ARMS } from "../../lib/model";
import type { ArmResult } from "../../lib/reports/trials/arms";
import type { TrialResult } from "../../lib/reports/trials/result";
import { ARM_NAMES, progressOf } from "../../lib/reports/trials/result-words";
import { formatCount, formatDollars, formatMean } from "../../lib/text/format";
import { addressOf } from "../components/address";
import { type Column, escapesColumn } from "../components/column";
import { Link } from "../components/link";
import { Meter } from "../components/meter";
import { SettingLabel } from "../components/setting";
import { Table } from "../components/table";
import type { View } from "../components/view";

export function ArmsTable({ view, result }: { view: View; result: TrialResult }) {
  const { trial, arms, counted, needed } = result;
  // Without the reader's filters, which a trial's figures do not follow.
  const listOf =
    (path: string, narrowing: { show?: string; only?: string } = {}) =>
    ({ arm }: ArmResult) =>
      addressOf(path, { trial: trial.id, arm, ...narrowing, tz: view.query.tz });
  const count = (
    header: string,
    value: (arm: ArmResult) => number,
    href: Column<ArmResult>["href"],
    hint?: string,
  ) => ({
    header,
    hint,
    value,
    href,
    format: formatCount,
  });
  const dollars = { format: formatDollars, why: "Unmeasured: the arm has no such work with a price." };
  const columns: Column<ArmResult>[] = [
    {
      header: "Arm",
      value: ({ arm }) => arm,
      cell: ({ arm, setting }) => (
        <>
          <span className="mr-2 inline-block w-10 font-medium">{ARM_NAMES[arm]}</span>{" "}
          <SettingLabel setting={setting} />
        </>
      ),
    },
    {
      header: "For the rule",
      hint: "Merged items on which the seat ran this setting alone.",
      value: ({ arm }) => counted[arm].length,
      cell: (row) => (
        <Link
          href={listOf("/items", { only: "counted" })(row)}
          className="quiet-link grid grid-cols-[1fr_3.5rem] items-center gap-2 tabular-nums"
        >
          <Meter value={counted[row.arm].length} max={needed} label="Progress" />
          {progressOf(result, row.arm)}
        </Link>
      ),
    },
    count("Items", ({ items }) => items.length, listOf("/items"), "Each is in the arm of its first assigned launch."),
    count("Merged", ({ outcomes }) => outcomes.merged, listOf("/items", { show: "merged" })),
    {
      header: "Rounds per item",
      hint: "Fix rounds for each finished item that was reviewed.",
      value: ({ outcomes }) => outcomes.fixRoundsPerItem,
      format: formatMean,
      why: "Unmeasured: no finished item was reviewed.",
      href: listOf("/items", { only: "reviewed" }),
    },
    { ...escapesColumn<ArmResult>(({ outcomes }) => outcomes), href: listOf("/items", { show: "escaped" }) },
    {
      ...dollars,
      header: "Items' cost",
      hint: "Every seat's, on all its items: open, abandoned and rescued ones too.",
      value: ({ itemsCost }) => itemsCost,
      href: listOf("/items", { only: "priced" }),
    },
    {
      ...dollars,
      header: "Other cost",
      hint: "What its launches spent on none of the trial's items.",
      value: ({ unlinkedCost }) => unlinkedCost,
      csvOnly: ARMS.every((arm) => !arms[arm].unlinkedCost),
      href: listOf("/launches", { only: "unlinked" }),
    },
    {
      ...dollars,
      header: "Per merged item",
      hint: "All that the arm spent, over its merged items.",
      value: ({ costPerMergedItem }) => costPerMergedItem,
      href: listOf("/items", { only: "priced" }),
    },
  ];
  return <Table label={`The arms of trial ${trial.id}`} columns={columns} rows={ARMS.map((arm) => arms[arm])} />;
}
