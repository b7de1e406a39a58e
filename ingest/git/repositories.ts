import { firstActivity, hasSourceFrom, type KnownSource, loadReading, sourceKey } from "../../db/queries/sources";
import type { Store } from "../../db/store";
import { saveReadings } from "../../db/writes/save-readings";
import type { Adapters, Config, RootPath } from "../../lib/model";
import { DAY, hashOf, messageOf } from "../../lib/util";
import { Collector } from "../read/collector";
import { findRepository, signRepository } from "./locate";

const READER = "git";
/** A branch can be older than the first record of work on it. */
const LEAD_TIME = 30 * DAY;

/** How far back history matters. */
function findHorizon(store: Store, now: number, { frameworks }: Adapters) {
  const readers = frameworks.flatMap(({ records }) => records?.readers ?? []);
  const undated = readers.flatMap(({ name, needsWholeHistory }) => (needsWholeHistory ? name : []));
  const first = Math.floor((firstActivity(store) ?? now) / DAY) * DAY;
  return { historyFrom: hasSourceFrom(store, undated) ? null : first - LEAD_TIME, checkedFrom: first };
}

export async function readRepositories(
  store: Store,
  roots: RootPath[],
  { known, now, config }: { known: Map<string, KnownSource>; now: number; config: Config },
): Promise<void> {
  if (!roots.length) return;
  const horizon = findHorizon(store, now, config);
  for (const { path } of roots) {
    const repository = findRepository(path);
    const previous = known.get(sourceKey(READER, path));
    const signature =
      repository && hashOf(`${signRepository(repository)} ${horizon.historyFrom} ${horizon.checkedFrom}`);
    if (!repository || signature === previous?.signature) continue;
    const progress = (previous && loadReading(store, previous.id)?.progress) ?? null;
    const source = {
      kind: "repo" as const,
      reader: READER,
      path,
      projectFolder: path,
      previousSignature: previous?.signature ?? null,
    };
    const { readRepository } = await import("./read");
    const output = new Collector();
    const reading = await readRepository(repository, {
      state: progress ? JSON.parse(progress) : undefined,
      ...horizon,
      output,
    }).then(
      ({ state, replacesAll }) => ({ ...output.collected(), signature, replacesAll, progress: JSON.stringify(state) }),
      (error: unknown) => {
        output.problem(null, messageOf(error));
        return { ...new Collector().collected(), signature: null, progress };
      },
    );
    saveReadings(store, [{ ...source, ...reading, ...output.damage }], now);
  }
}
