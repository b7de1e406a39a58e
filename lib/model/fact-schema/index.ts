// What the store holds. Only a share file is validated against these at run time: readers are held to them by type,
// so that no command pays for loading zod.
import * as z from "zod";
import { commitFact, historyFact } from "./history";
import { sighting } from "./sighting";
import { itemFact, placeFact, settingsFact, tableFact, verdictFact } from "./workspace";

export * from "./decision";
export * from "./fields";
export * from "./history";
export * from "./sighting";
export * from "./workspace";

export const fact = z.discriminatedUnion("kind", [
  sighting,
  verdictFact,
  itemFact,
  placeFact,
  tableFact,
  settingsFact,
  historyFact,
  commitFact,
]);
