import { familyOf, isAlias, isModelOf } from "../../model/settings/rank";
import type { Setting } from "../../model/settings/setting";
import { formatSetting } from "../../text/format";

function isOtherModel(model: string | null, named: string | null): boolean {
  if (model === null || named === null || isModelOf(model, named) || isModelOf(named, model)) return false;
  if (!isAlias(named)) return true;
  // Behind a gateway or a deployment name, an alias can stand for any model.
  return familyOf(model)?.vendor === familyOf(named)?.vendor;
}

/** The part in which a setting is known to differ from the one named. What was not measured differs from nothing. */
export function mismatchOf(setting: Setting, named: Setting): "model" | "effort" | null {
  if (isOtherModel(setting.model, named.model)) return "model";
  return setting.effort !== null && named.effort !== null && setting.effort !== named.effort ? "effort" : null;
}

/** A row or a request may name an effort alone, which leaves the model open and not unknown. */
export const formatNamed = (named: Setting): string => (named.model ? formatSetting(named) : `effort ${named.effort}`);
