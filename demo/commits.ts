import { DAY } from "../lib/util";
import type { PlannedItem } from "./story/story";
import type { Filler } from "./writers/filler";
import type { Commit } from "./writers/history";

/** An item's squash merge at `at`, and the later commit that its story holds. */
export function commitsOf(item: PlannedItem, filler: Filler, at: number): Commit[] {
  const { id, pr, lines = 12 } = item;
  const subject = `feat: ${item.title?.toLowerCase() ?? `${filler.words(3)} ${id.replace(/\D/g, "")}`} (#${pr})`;
  const path = `src/${id}.ts`;
  const line = (number: number) => `export const value${number} = ${filler.random.int(1, 1e6)};\n`;
  const content = Array.from({ length: lines }, (_, number) => line(number)).join("");
  const edited = content.replace(/value3 = \d+/, "value3 = 0");
  const merge: Commit = { at, message: `${subject}\n`, files: { [path]: content } };
  const followedBy = (message: Commit["message"], text: string | null, days = 1): Commit[] => [
    merge,
    { at: at + days * DAY, message, files: { [path]: text } },
  ];
  switch (item.aftermath) {
    case "revert":
      return followedBy((shaOf) => `Revert "${subject}"\n\nThis reverts commit ${shaOf(merge)}.\n`, null);
    case "named-fix":
      return followedBy((shaOf) => `fix: guard an empty cart\n\nFixes: ${shaOf(merge).slice(0, 12)}\n`, edited);
    case "same-lines":
      return followedBy("fix: wrong default\n", edited);
    case "refactor":
      return followedBy("refactor: plainer default\n", edited);
    case "adds-only":
      return followedBy("fix: add a missing export\n", `${content}export const extra = 1;\n`);
    case "too-late":
      return followedBy("fix: wrong default\n", edited, 35);
    default:
      return [merge];
  }
}
