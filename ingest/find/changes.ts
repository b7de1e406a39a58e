import type { Stats } from "node:fs";
import { type KnownSource, sourceKey } from "../../db/queries/sources";
import type { Config, Found, SourceKind } from "../../lib/model";
import { forgottenPath } from "../../lib/share/labels";
import { getOrCreate, hashOf } from "../../lib/util";
import { statsOf } from "../read/files";
import type { Job } from "../read/source";
import { readerFinder } from "./sources";

/** The change time too, because copying and unpacking keep the modification time. */
export const stampOf = (stats: Stats | undefined) =>
  stats ? `${stats.size} ${Math.floor(stats.mtimeMs)} ${Math.floor(stats.ctimeMs)}` : "";

/** Picks out the sources that differ from what the store has read. Each is picked once, however often it is found. */
export function changeFinder(known: Map<string, KnownSource>, config: Config) {
  const readerNamed = readerFinder(config);
  const editions = new Map<string, number>();
  const seen = new Set<string>();
  return (kind: SourceKind, list: Found[]): Job[] => {
    const jobs: Job[] = [];
    for (const found of list) {
      const key = sourceKey(found.reader, found.path);
      if (seen.has(key)) continue;
      seen.add(key);
      const stats = statsOf(found.path);
      const previous = known.get(key) ?? known.get(sourceKey(found.reader, forgottenPath(found.path)));
      const readerEdition = getOrCreate(
        editions,
        found.reader,
        () => hashOf(JSON.stringify([readerNamed(found.reader).version, config.words])) % 2 ** 30,
      );
      let [stamp, modifiedAt] = [stampOf(stats), stats?.mtimeMs ?? 0];
      for (const path of found.companions ?? []) {
        const companion = statsOf(path);
        stamp += path + stampOf(companion);
        modifiedAt = Math.max(modifiedAt, companion?.mtimeMs ?? 0);
      }
      const signature = hashOf(`${readerEdition} ${stamp}${found.sidecar ? "+" : ""}`);
      if (signature === previous?.signature) continue;
      jobs.push({
        kind,
        found,
        edition: readerEdition,
        size: stats?.size ?? 0,
        modifiedAt: Math.floor(modifiedAt),
        signature,
        previousSignature: previous?.signature ?? null,
      });
    }
    return jobs;
  };
}
