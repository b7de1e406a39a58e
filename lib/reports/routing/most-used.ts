import {
  launchCount,
  mayFollow,
  type Part,
  type Seated,
  type Setting,
  settingKey,
  settingOf,
  type Team,
} from "../../model";
import { getOrCreate, groupBy, isWithin, maxBy, type Period } from "../../util";

const seatKey = ({ project, host, seat }: Seated) => `${project.id}\n${host.name}\n${seat}`;

const known = new WeakMap<Team, Map<string, Part[]>>();

/** The seat's launches, by part, whose model is known. Many record no effort, and they count too. A trial's lower arm is no habit. */
export function launchesOfSeat(team: Team, seated: Seated, period: Period | null): Part[] {
  const bySeat = getOrCreate(known, team, () =>
    groupBy(
      team.parts.filter(({ model, trial }) => model !== null && trial?.arm !== "lower"),
      seatKey,
    ),
  );
  return getOrCreate(bySeat, seatKey(seated), () => []).filter((launch) => isWithin(launch.at, period));
}

const commonest = (launches: Part[]) => maxBy(groupBy(launches, settingKey).values(), launchCount) ?? [];

/** The first used on a tie. */
export function mostUsed(launches: Part[]): Setting | null {
  const [launch] = commonest(launches);
  return launch ? settingOf(launch) : null;
}

export const wasMostUsed = (named: Setting, launches: Part[]): boolean =>
  launchCount(launches.filter((launch) => mayFollow(launch, named))) >= launchCount(commonest(launches));
