import type { Decision, Filter, Team } from "../model";
import { laterItems } from "../model";
import { isLive } from "../reports/rule/classes";
import { plural } from "../text/format";
import type { Forgotten } from "./forgotten";

function extentInWords({ project, since, until }: Filter): string {
  const where = project ? [...new Set([project.id, ...project.origins])].join(" and ") : "every project";
  if (!since && !until) return `${where}, and all later work in it`;
  return `${where}, ${since ? `from ${since} ` : ""}up to ${until ?? "now"}`;
}

/** What `forget` is about to remove, a sentence to a line. */
export function previewForgetting(
  team: Team,
  filter: Filter,
  { selection, takesDecision }: Forgotten,
  decisions: Decision[],
): string[] {
  const counts = [
    plural(selection.items.size, "item"),
    plural(selection.launches.size, "launch", "launches"),
    plural(decisions.filter(takesDecision).length, "decision"),
  ];
  const losingEscapes = team.items.filter(
    (item) =>
      !selection.items.has(item) &&
      laterItems(team, item, item.escapes.filter(isLive)).some((later) => selection.items.has(later)),
  );
  return [
    `This forgets ${extentInWords(filter)}: ${counts.join(", ")}.`,
    ...(filter.period ? ["An item with any activity in the period goes whole."] : []),
    ...losingEscapes.map(
      ({ id }) => `${id} stays, but an item that shows its escape goes: keep that with \`seatwise escape record\`.`,
    ),
    "It cannot be undone: no ingest or import brings it back, and the copies that upgrades made of the store are deleted.",
    "Transcripts, ledgers, repositories and share files stay as they are.",
  ];
}
