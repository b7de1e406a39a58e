// The seats that would move with a changed one, with no evidence of their own.

import {
  AGENT_FILES,
  follows,
  type Host,
  isForked,
  isNamedInCall,
  isSubagent,
  type Launch,
  type RowChange,
  type Setting,
  type Team,
} from "../../model";
import { formatSetting } from "../../text/format";
import { agentKeyLines } from "../../text/frontmatter";
import { groupBy } from "../../util";
import { tableInForce } from "../routing/in-force";
import { findTableRow } from "../routing/table";
import { agentFileRow } from "../routing/written-row";

type Step = RowChange & { from: Setting };

const PARTS = ["model", "effort"] as const;

const wouldMove = (name: string, parts: readonly string[], kept: Setting, remedy: string) =>
  `${name} inherits its ${parts.join(" and ")} from this seat, and would move too. To keep it on ${formatSetting(kept)}, ${remedy}.`;

function writeIn({ agentFiles }: Host, path: string | undefined, setting: Setting, rawModel?: string | null): string {
  const lines = agentKeyLines(agentFiles?.writeSetting(setting, rawModel) ?? [], agentFiles?.format);
  return `write ${lines.map((line) => `\`${line}\``).join(" and ")} in \`${path}\``;
}

/** The parts that a launch took from its parent: neither its call nor any file or table named them. */
function inheritedParts(team: Team, launch: Launch, parent: Setting) {
  const [row, file] = [findTableRow(team, launch), agentFileRow(team, launch)];
  // A plugin's own agent files are not read, so a launch that fits its row is taken to have it from there.
  const isAsFrameworkSays = (part: keyof Setting) =>
    row.table !== AGENT_FILES &&
    row.setting[part] !== null &&
    follows(launch, { model: null, effort: null, [part]: row.setting[part] });
  const isSet = (part: keyof Setting) => isNamedInCall(launch, part) || file?.setting[part] || isAsFrameworkSays(part);
  return PARTS.filter((part) => launch[part] !== null && launch[part] === parent[part] && !isSet(part));
}

function launchedHeirs(team: Team, { row, from, to }: Step, own: Launch[], recent: Launch[]): string[] {
  const keys = new Set(own.map(({ key }) => key));
  const children = recent.filter(
    (launch) =>
      isSubagent(launch) &&
      !keys.has(launch.key) &&
      // A fork is its parent's own work, and goes where it goes.
      !isForked(launch) &&
      (launch.parent ? keys.has(launch.parent.key) && follows(launch.parent, from) : row.seat === "session"),
  );
  return [...groupBy(children, (launch) => findTableRow(team, launch).classKey).values()].flatMap((same) => {
    const moving = (launch: Launch) =>
      inheritedParts(team, launch, launch.parent ?? from).filter((part) => launch[part] !== to[part]);
    const heir = same.findLast((launch) => moving(launch).length > 0);
    if (!heir) return [];
    const { file, source } = agentFileRow(team, heir) ?? {};
    const place = file
      ? writeIn(row.host, source, heir, heir.rawModel)
      : "name that setting in its calls, or in an agent file";
    return wouldMove(heir.type ?? heir.seat, moving(heir), heir, place);
  });
}

/** A session that was started as an agent takes its effort from the settings, and its model too if its file names none. */
function agentSessions(team: Team, { from, to }: Step, recent: Launch[]): string[] {
  const started = recent.filter(({ isSession, seat }) => isSession && seat !== "session");
  return [...groupBy(started, ({ seat }) => seat)].flatMap(([seat, same]) => {
    const last = same.at(-1) as Launch;
    const inherited = agentFileRow(team, last)?.setting.model ? (["effort"] as const) : PARTS;
    const moving = inherited.filter((part) => last[part] === from[part] && from[part] !== to[part]);
    return moving.length ? wouldMove(seat, moving, last, "name that setting in the command that starts it") : [];
  });
}

/** An agent that ran in no recent session still inherits what its file leaves out. */
function idleHeirs(team: Team, { row, from, to }: Step, recent: Launch[]): string[] {
  const launched = new Set(recent.map(({ seat }) => seat.toLowerCase()));
  return tableInForce(team, row.project)
    .filter(({ host, table, file }) => host === row.host && table === AGENT_FILES && file)
    .filter(({ seat }) => !launched.has(seat.toLowerCase()))
    .flatMap(({ seat, setting, source }) => {
      const moving = PARTS.filter((part) => setting[part] === null && from[part] !== to[part]);
      const kept = { model: setting.model ?? from.model, effort: setting.effort ?? from.effort };
      return moving.length ? wouldMove(seat, moving, kept, writeIn(row.host, source, kept)) : [];
    });
}

/** `own`: the changed class's launches, among the `recent` ones of its project and host. */
export const heirs = (team: Team, step: Step, own: Launch[], recent: Launch[]): string[] => [
  ...launchedHeirs(team, step, own, recent),
  ...(step.row.seat === "session" ? [...agentSessions(team, step, recent), ...idleHeirs(team, step, recent)] : []),
];
