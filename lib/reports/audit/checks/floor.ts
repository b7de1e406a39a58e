import { type Finding, onLaunch } from "../../../model/finding";
import { floorBrokenBy } from "../../../model/table";
import { formatSetting } from "../../../text/format";
import type { Route } from "../route";

const remedy = "Run the gate on its row's setting, and review again what it passed. No reason waives a floor.";

export function belowFloor({ launch, row }: Route): Finding[] {
  const floor = floorBrokenBy(row, launch);
  if (!floor) return [];
  return [onLaunch(launch, { kind: "floor", cause: floor.reason, remedy }, `Ran ${formatSetting(launch)}.`)];
}
