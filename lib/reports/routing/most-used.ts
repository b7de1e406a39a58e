import type { Launch } from "../../model/launch";
import { isMeasured } from "../../model/settings/rank";
import { type Setting, settingKey, settingOf } from "../../model/settings/setting";
import { follows, type Seated } from "../../model/table";
import type { Team } from "../../model/team";
import { entryOf, groupBy, maxBy } from "../../util/collections";
import { isWithin, type Period } from "../../util/time";

const seatKey = ({ project, host, seat }: Seated) => `${project.id}\n${host.name}\n${seat}`;

const known = new WeakMap<Team, Map<string, Launch[]>>();

/** The seat's launches whose setting was measured. */
export function launchesOfSeat(team: Team, seated: Seated, period: Period | null): Launch[] {
  const bySeat = entryOf(known, team, () => groupBy(team.launches.filter(isMeasured), seatKey));
  return entryOf(bySeat, seatKey(seated), () => []).filter((launch) => isWithin(launch.at, period));
}

const commonest = (launches: Launch[]) => maxBy(groupBy(launches, settingKey).values(), (same) => same.length) ?? [];

/** The first used on a tie. */
export function mostUsed(launches: Launch[]): Setting | null {
  const [launch] = commonest(launches);
  return launch ? settingOf(launch) : null;
}

export const wasMostUsed = (named: Setting, launches: Launch[]): boolean =>
  launches.filter((launch) => follows(launch, named)).length >= commonest(launches).length;
