// An invented team whose standard builders have been in a trial for ten days.
import { daysAgo, inventedTeam, setting } from "./invented-team";

const SETTINGS = { table: "opus medium", lower: "opus low" };

let tosses = 0;

/** The story of one item in that arm. It is a unit of its own, unless it names one. */
export const assigned = (arm, { unit = `u${++tosses}`, launch, ...story } = {}) => ({
  on: SETTINGS[arm],
  ago: 5,
  ...story,
  launch: { trial: { id: "t1", arm, unit }, ...launch },
});

export function teamInTrial(stories, terms = {}) {
  const team = inventedTeam(stories);
  for (const launch of team.launches) launch.settings = [{ model: launch.model, effort: launch.effort }];
  const seatClass = { project: "acme/shop", host: "claude", seat: "builder", tier: "standard" };
  const [from, to] = Object.values(SETTINGS).map(setting);
  const trial = { id: "t1", ...seatClass, from, to, startedAt: daysAgo(10), untilClear: false, stopped: null };
  return { ...team, trials: [{ ...trial, ...terms }] };
}
