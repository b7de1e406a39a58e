import { knownRoots, knownSources, loadReading, sourceKey, workingFolders } from "../db/queries/sources";
import type { Store } from "../db/store";
import { saveReadings, saveRoots, settleSummaries } from "../db/writes/save-readings";
import { type Config, type Found, isProjectFolder, type Root, type RootPath, type Scope } from "../lib/model";
import { isInside } from "../lib/util";
import { changeFinder } from "./find/changes";
import { existing, findProjectFolders, rootAfterReading } from "./find/roots";
import { homeRoots, readerFinder, sourceTypes } from "./find/sources";
import { Walk } from "./find/walk";
import { findNestedFiles, findPersonalFiles } from "./find/workspace";
import { readRepositories } from "./git/repositories";
import { readJobs } from "./read/jobs";
import type { Job } from "./read/source";
import { obeyTombstones } from "./share/forget";

/** An ingest that finds nothing new writes nothing, but for the time, this often. */
const READ_AT_PRECISION = 60_000;

export interface Progress {
  done: number;
  total: number;
}

/** What every command starts with. */
export interface Session {
  store: Store;
  /** Null: sources are discovered. */
  scope: Scope;
  config: Config;
  /** Absent: there are no trials. */
  trialFile?: string;
}

export interface IngestOptions extends Session {
  now?: number;
  onProgress?: (progress: Progress) => void;
}

/** Brings the store up to date with what is on disk, and returns the roots that it looked in. */
export async function ingest({ store, scope, config, now = Date.now(), onProgress }: IngestOptions): Promise<Root[]> {
  const known = knownSources(store);
  const earlier = knownRoots(store);
  const changed = changeFinder(known, config);
  const types = sourceTypes(config);
  const wasRead = ({ reader, path }: Found) => known.has(sourceKey(reader, path));
  const progress: Progress = { done: 0, total: 0 };
  const roots: Root[] = [];
  let [isNews, isDue] = [false, false];

  const jobsIn = (root: RootPath): Job[] => {
    const walk = new Walk();
    const type = types.find(({ kind }) => kind === root.kind);
    const found = type?.records.find(root.path, walk.listFiles, wasRead) ?? [];
    const before = earlier.find(({ kind, path }) => kind === root.kind && path === root.path);
    const reaches = walk.linked.filter((target) => !isInside(target, root.path));
    const after = rootAfterReading(
      { ...root, reaches, unreadable: walk.unreadable },
      { type, known: before, scope, now },
    );
    isNews ||= JSON.stringify({ ...after, readAt: 0 }) !== JSON.stringify({ ...after, ...before, readAt: before && 0 });
    isDue ||= now - (before?.readAt ?? 0) > READ_AT_PRECISION;
    roots.push(after);
    return changed(root.kind, found);
  };

  const read = (jobs: Job[]) => {
    progress.total += jobs.length;
    return readJobs(jobs, config, {
      readerNamed: readerFinder(config),
      prepare(job) {
        const source = known.get(sourceKey(job.found.reader, job.found.path));
        return source ? { ...job, stored: loadReading(store, source.id) } : job;
      },
      save(readings) {
        saveReadings(store, readings, now);
        progress.done += readings.length;
        onProgress?.(progress);
      },
    });
  };

  const logJobs = (scope?.filter((root) => !isProjectFolder(root)) ?? existing(homeRoots(config))).flatMap(jobsIn);
  const named = scope?.filter(isProjectFolder) ?? [];
  await Promise.all([read(logJobs), read(named.flatMap(jobsIn))]);
  settleSummaries(store);
  // Transcripts say where the workspaces are, and both say how much history matters.
  const workedIn = workingFolders(store);
  const discovered = scope ? [] : findProjectFolders(workedIn, config);
  const personal = scope ? [] : findPersonalFiles(config, wasRead);
  const nested = [...named, ...discovered].flatMap(({ kind, path }) =>
    kind === "workspace" ? findNestedFiles(path, workedIn, config, wasRead) : [],
  );
  await read([...discovered.flatMap(jobsIn), ...changed("workspace", [...personal, ...nested])]);
  await readRepositories(
    store,
    // A repository that was read once is still looked at, if only to see that it has gone.
    [...named, ...discovered, ...(scope ? [] : earlier)].filter(({ kind }) => kind === "repo"),
    { known, now, config },
  );
  if (isNews || isDue) saveRoots(store, roots, { isNews });
  obeyTombstones(store, config);
  return roots;
}
