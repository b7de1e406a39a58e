import type { Launch, Setting } from "../../model";
import { familyOf, isAlias, isModelOf } from "../../model";
import { formatSetting } from "../../text/format";

function isOtherModel(model: string | null, named: string | null): boolean {
  if (model === null || named === null || isModelOf(model, named) || isModelOf(named, model)) return false;
  if (!isAlias(named)) return true;
  // Behind a gateway or a deployment name, an alias can stand for any model.
  return familyOf(model)?.vendor === familyOf(named)?.vendor;
}

/** The part in which a setting is known to differ from the one named. What was not measured differs from nothing. */
export function findMismatch(setting: Setting, named: Setting): "model" | "effort" | null {
  if (isOtherModel(setting.model, named.model)) return "model";
  return setting.effort !== null && named.effort !== null && setting.effort !== named.effort ? "effort" : null;
}

/** A row or a request may name an effort alone, which leaves the model open and not unknown. */
export const formatNamed = (named: Setting): string => (named.model ? formatSetting(named) : `effort ${named.effort}`);

// Where a launch's setting could have come from.

/** Whether the parent ran on it too, so that it may have been handed down. */
export const isParents = (launch: Launch, part: keyof Setting): boolean =>
  launch[part] !== null && launch.parent?.settings.some((setting) => setting[part] === launch[part]) === true;

/** True only where a record shows the spawn, and the spawn named none. */
export function wasLeftOut(launch: Launch, part: keyof Setting): boolean {
  const facts = launch.sightings.map(({ fact }) => fact).filter((fact) => fact.via !== "ledger");
  const isSpawnSeen = facts.some((fact) => fact.via === "call" || fact.modelNotNamed);
  return isSpawnSeen && !facts.some((fact) => fact.asked?.[part]);
}
