// Where a launch's setting could have come from.

import type { Launch } from "../../model/launch";
import type { Setting } from "../../model/settings/setting";

/** Whether the parent ran on it too, so that it may have been handed down. */
export const isParents = (launch: Launch, part: keyof Setting): boolean =>
  launch[part] !== null && launch.parent?.settings.some((setting) => setting[part] === launch[part]) === true;

/** True only where a record shows the spawn, and the spawn named none. */
export function wasLeftOut(launch: Launch, part: keyof Setting): boolean {
  const facts = launch.sightings.map(({ fact }) => fact).filter((fact) => fact.via !== "ledger");
  const isSpawnSeen = facts.some((fact) => fact.via === "call" || fact.modelNotNamed);
  return isSpawnSeen && !facts.some((fact) => fact.asked?.[part]);
}
