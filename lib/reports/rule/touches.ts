import { isDiversity } from "../../../adapters/frameworks/wuwei/table";
import { familyOf, isLower } from "../../model/settings/rank";
import type { Setting } from "../../model/settings/setting";
import type { TableRow } from "../../model/table";
import type { Team } from "../../model/team";
import { formatSetting } from "../../text/format";
import { unique } from "../../util/collections";
import { tableRowFor } from "../routing/table";
import type { SeatClass } from "./classes";

function* inWuwei(team: Team, row: TableRow, to: Setting): Generator<string> {
  for (const condition of row.conditions.filter((one) => !isDiversity(one))) {
    const lowers = isLower(to, condition.setting) ? ", where the evidence may not reach" : "";
    yield `The row also replaces ${formatSetting(condition.setting)} ${condition.when}${lowers}.`;
  }
  const quality = tableRowFor(team, { ...row, framework: "wuwei", type: null, seat: "sentinel-quality" });
  if (row.seat === "builder" && familyOf(quality.setting.model) === familyOf(to.model)) {
    yield "The builder would share its model with the quality gate, which changes model where no other gate differs.";
  }
  const isElsewhere = team.launches.some(
    ({ project, seat, host }) => project === row.project && seat === row.seat && host !== row.host,
  );
  if (isElsewhere) yield `The row holds on every host, and the evidence is from ${row.host} alone.`;
  if (row.host === "codex") yield "Run wuwei init --codex afterwards. Codex role files take the standard tier.";
}

/** What a change of this row would alter beyond the work that its evidence comes from. */
export function touchesOf(team: Team, { row, stints }: SeatClass, to: Setting): string[] {
  const touches = row.table === "wuwei" && row.tier ? [...inWuwei(team, row, to)] : [];
  if (row.origin === "personal")
    touches.push("The file is in your home folder, so it holds in your other projects too.");
  if (row.origin === "config") touches.push("Seatwise's config names this seat's setting: change that row too.");
  if (row.seat === "session")
    touches.push("It would hold for every session in the project, not only those that build.");
  if (unique(stints.map(({ role }) => role)).length > 1) {
    touches.push("This seat does more than one kind of work, and the setting would hold for all of it.");
  }
  return touches;
}
