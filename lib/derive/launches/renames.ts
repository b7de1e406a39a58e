import type { RecordedLaunch, Work } from "../../model";
import { addTo, findFirst } from "../../util";

/** Work that was begun on one of these and then given a name was all that moved. */
const USUAL_DEFAULT = /^(?:main|master|trunk|develop)$/;

const folderOf = ({ sightings }: RecordedLaunch) => findFirst(sightings, ({ fact }) => fact.cwd);

/** Earlier work on a branch goes by the name that an agent of the same session or folder gave it later. */
export function followRenames(launches: RecordedLaunch[]): RecordedLaunch[] {
  const renames = new Map<string, Work[]>();
  for (const launch of launches) {
    const own = launch.work.filter(({ did, from }) => did === "rename-branch" && from && !USUAL_DEFAULT.test(from));
    for (const rename of own)
      for (const place of [launch.sessionId, folderOf(launch)]) if (place) addTo(renames, place, rename);
  }
  if (!renames.size) return launches;
  return launches.map((launch) => {
    const known = [launch.sessionId, folderOf(launch)].flatMap((place) => renames.get(place ?? "") ?? []);
    if (!known.length) return launch;
    known.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
    const renamed = (branch: string, time: number | null | undefined) =>
      known.reduce((name, one) => (one.from === name && (one.at ?? 0) >= (time ?? 0) && one.branch) || name, branch);
    const work = launch.work.map((one) => (one.branch ? { ...one, branch: renamed(one.branch, one.at) } : one));
    return { ...launch, work, branch: launch.branch && renamed(launch.branch, launch.at) };
  });
}
