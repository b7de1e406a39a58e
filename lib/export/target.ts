import { CONVENTIONS } from "../reports/routing/teams/conventions";
import type { Proposal } from "../reports/rule/proposal";

/** A table's file as it is now. */
export interface TableFile {
  /** Where its patch applies. */
  folder: string;
  /** Within `folder`, with forward slashes and no symbolic link. */
  path: string;
  /** Exactly as saved, with any byte order mark. */
  text: string;
}

/** By `fileKey`. A file that could not be read is absent. */
export type TableFiles = ReadonlyMap<string, TableFile>;

export const fileKey = ({ row }: Proposal): string => `${row.file?.root}\n${row.file?.path}`;

/** A role and tier that WUWEI's `models` key can name. */
export const isWuweiRow = ({ row }: Proposal): boolean => row.table === "wuwei" && row.tier !== null;

/** The plugin's own advice, where no file of the project can hold the row. */
export const pluginAdvice = ({ row, to }: Proposal): string | undefined =>
  CONVENTIONS[row.table]?.adviceFor?.(row.seat.toLowerCase(), row.host, to);
