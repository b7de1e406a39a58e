// The kinds of source: one for each host, and those that all hosts share.
import type { Adapters, HostRecords, Records, RootPath, SourceKind } from "../../lib/model";
import { recorderLogPath } from "../config/folders";
import { hookLogs } from "../hooks/readers";
import type { ReaderFinder } from "../read/source";
import { hostHome, workspaceRecords } from "./workspace";

export interface SourceType {
  /** Also the name of its option. */
  kind: SourceKind;
  records: Records & Pick<HostRecords, "keptForDays">;
  /** Where to look when no source is given. */
  home?: string;
}

export const sourceTypes = (adapters: Adapters): SourceType[] => [
  ...adapters.hosts.map((host) => ({ kind: host.name, records: host.records, home: hostHome(host) })),
  { kind: "hooks", records: hookLogs, home: recorderLogPath() },
  { kind: "workspace", records: workspaceRecords(adapters) },
];

export const homeRoots = (adapters: Adapters): RootPath[] =>
  sourceTypes(adapters).flatMap(({ kind, home }) => (home ? { kind, path: home } : []));

export function readerFinder(adapters: Adapters): ReaderFinder {
  const readers = new Map(
    sourceTypes(adapters).flatMap(({ records }) => records.readers.map((one) => [one.name, one])),
  );
  return (name) => {
    const reader = readers.get(name);
    if (!reader) throw new Error(`There is no reader named ${name}.`);
    return reader;
  };
}
