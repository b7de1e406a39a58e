import { isAbsolute } from "node:path";
import {
  firstActivity,
  hasSourceFrom,
  type KnownSource,
  loadReading,
  sourceKey,
  workingFolders,
} from "../../db/queries/sources";
import { storedHistory } from "../../db/queries/stored-history";
import { type Store, write } from "../../db/store";
import { retireRepository } from "../../db/writes/retire-repository";
import { saveReadings } from "../../db/writes/save-readings";
import type { Adapters, Config, RootPath } from "../../lib/model";
import { DAY, groupBy, HOUR, hashOf, messageOf, unique } from "../../lib/util";
import { Collector } from "../read/collector";
import { putGone } from "./gone";
import { findRepository, type Repository, realPath, signRepository } from "./locate";
import { createdAt, lastFetchOf } from "./reflogs";

const READER = "git";
/** A branch can be older than the first record of work on it. */
const LEAD_TIME = 30 * DAY;
/** The signature of a folder that holds no repository any more. */
const GONE = 0;

/** How far back history matters. */
function findHorizon(store: Store, now: number, { frameworks }: Adapters) {
  const readers = frameworks.flatMap(({ records }) => records?.readers ?? []);
  const undated = readers.flatMap(({ name, needsWholeHistory }) => (needsWholeHistory ? name : []));
  const first = Math.floor((firstActivity(store) ?? now) / DAY) * DAY;
  return { historyFrom: hasSourceFrom(store, undated) ? null : first - LEAD_TIME, checkedFrom: first };
}

/** By a repository's root: the working folders that lead into it through a symbolic link. */
function findLinks(store: Store): Map<string | undefined, string[]> {
  const linked = workingFolders(store).filter((folder) => isAbsolute(folder) && realPath(folder) !== folder);
  return groupBy(linked, (folder) => findRepository(folder)?.root);
}

type Horizon = ReturnType<typeof findHorizon>;

async function readOne(
  store: Store,
  repository: Repository | null,
  previous: KnownSource | undefined,
  terms: Horizon & { links?: string[] },
) {
  const progress = (previous && loadReading(store, previous.id)?.progress) ?? null;
  const stored = previous && storedHistory(store, previous.id);
  const output = new Collector();
  let hasFailed = false;
  try {
    if (repository) {
      const { readRepository } = await import("./read");
      const task = { ...terms, state: progress ? JSON.parse(progress) : undefined, stored, output };
      const { state, ...read } = await readRepository(repository, task);
      return { ...read, ...output.collected(), ...output.damage, progress: JSON.stringify(state), hasFailed, stored };
    }
  } catch (error) {
    output.problem(null, messageOf(error));
    hasFailed = true;
  }
  const rest = new Collector();
  if (stored) putGone(stored, rest);
  return { ...rest.collected(), ...output.damage, progress, hasFailed, stored, isAnother: false };
}

export async function readRepositories(
  store: Store,
  roots: RootPath[],
  { known, now, config }: { known: Map<string, KnownSource>; now: number; config: Config },
): Promise<void> {
  if (!roots.length) return;
  const [horizon, linksByRoot] = [findHorizon(store, now, config), findLinks(store)];
  for (const path of unique(roots.map((root) => root.path))) {
    const found = findRepository(path);
    const repository = found?.root === path ? found : null;
    const [previous, links] = [known.get(sourceKey(READER, path)), linksByRoot.get(path)];
    // A fetch that brings nothing moves no ref. Editors make one every few minutes, so the hour is close enough.
    const fetched = repository && Math.floor((lastFetchOf(repository) ?? 0) / HOUR);
    const signature = repository ? hashOf(JSON.stringify([signRepository(repository), horizon, links, fetched])) : GONE;
    if (signature === previous?.signature || !(repository || previous)) continue;

    const { hasFailed, isAnother, stored, ...reading } = await readOne(store, repository, previous, {
      ...horizon,
      links,
    });
    const source = { kind: "repo", reader: READER, path, projectFolder: path, signature: hasFailed ? null : signature };
    write(store, () => {
      if (isAnother && repository && previous && stored)
        retireRepository(
          store,
          { ...previous, path },
          stored,
          Math.max(createdAt(repository) ?? 0, (stored.at ?? 0) + 1),
        );
      saveReadings(store, [{ ...source, ...reading, previousSignature: previous?.signature ?? null }], now);
    });
  }
}
