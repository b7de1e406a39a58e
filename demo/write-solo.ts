import { join } from "node:path";
import { Random } from "./story/random";
import { timeAt } from "./story/showcase";
import { SOLO_REPO, SOLO_SESSIONS, type SoloSession, type Turn } from "./story/solo";
import type { Span } from "./story/story";
import { Filler } from "./writers/filler";
import { type Commit, writeHistory } from "./writers/history";
import { Transcript } from "./writers/transcript";

const [STEP, TURN] = [8000, 30 * 60_000];
/** From a turn's prompt to its commit, and to the commit that answers its review. */
const [TO_COMMIT, TO_ANSWER] = [10 * 60_000, 20 * 60_000];

/** One write to a file, and the commit that holds it. */
interface Change {
  edit: { old_string: string; new_string: string };
  subject: string;
  commit: Commit;
}

interface PlannedTurn extends Turn {
  at: number;
  changes: Change[];
}

/** The history comes first, since the transcripts print its hashes. */
function planTurns(
  { turns, pause = TURN }: SoloSession,
  startsAt: number,
  files: Map<string, string>,
  filler: Filler,
): PlannedTurn[] {
  const line = () => `export const ${filler.words(1)}${filler.random.int(1, 1e6)} = "${filler.words(3)}";\n`;
  function change({ path, lines }: Turn, subject: string, at: number): Change {
    const before = files.get(path) ?? "";
    const old_string = before.slice(0, before.indexOf("\n") + 1);
    const new_string = Array.from({ length: before ? 1 : lines }, line).join("");
    const content = new_string + before.slice(old_string.length);
    files.set(path, content);
    return {
      edit: { old_string, new_string },
      subject,
      commit: { at, message: `${subject}\n`, files: { [path]: content } },
    };
  }
  return turns.map((turn, index) => {
    const at = startsAt + index * pause;
    const changes = [change(turn, turn.subject, at + TO_COMMIT)];
    if (turn.isReviewed) changes.push(change(turn, "Address review comments", at + TO_ANSWER));
    return { ...turn, at, changes };
  });
}

function playTurn(session: Transcript, turn: PlannedTurn, shas: Map<Commit, string>): void {
  const use = (tool: string, input: object, output: string, at: number) =>
    session.result(session.call(tool, input, at), output, at + 900);
  const file_path = `${session.author.cwd}/${turn.path}`;
  session.author.setting = turn.switchesTo ?? session.author.setting;
  session.user(`${turn.subject}, please.`, turn.at);
  for (let step = 1; step <= 2 + turn.lines / 20; step++) use("Read", { file_path }, "", turn.at + step * STEP);
  for (const { edit, subject, commit } of turn.changes) {
    use("Edit", { file_path, ...edit }, "The file has been updated.", commit.at - 2 * STEP);
    const output = turn.commit === "quiet" ? "" : `[main ${shas.get(commit)?.slice(0, 7)}] ${subject}\n 1 file changed`;
    const command = `git add -A && git commit ${turn.commit === "quiet" ? "-q " : ""}-m "${subject}"`;
    if (turn.commit !== "by-hand") use("Bash", { command }, output, commit.at);
    session.respond([{ type: "text", text: "Done." }], commit.at + (turn.commit === "by-hand" ? -STEP : STEP));
  }
}

/** Writes the transcripts and git history of an invented solo developer. Its totals are counted as it is written. */
export function writeSolo(folder: string, span: Span, sessions: SoloSession[] = SOLO_SESSIONS, seed = 2) {
  const filler = new Filler(new Random(seed), 0.01);
  const [claude, repo, files] = [join(folder, "claude"), join(folder, "recipes"), new Map<string, string>()];
  const planned = sessions.map((one) => ({
    ...one,
    turns: planTurns(one, timeAt(span, one.during), files, filler),
  }));
  const commits = planned.flatMap(({ turns }) => turns.flatMap(({ changes }) => changes.map(({ commit }) => commit)));
  const shas = writeHistory(repo, `https://example.test/${SOLO_REPO}.git`, commits);

  const transcripts = planned.map(({ setting, turns, endsInTalk }) => {
    const sessionId = filler.random.uuid();
    const file = join(claude, "projects/-home-dev-recipes", `${sessionId}.jsonl`);
    const session = new Transcript(filler, { file, cwd: repo, sessionId, setting });
    for (const turn of turns) playTurn(session, turn, shas);
    if (endsInTalk) {
      const at = (turns.at(-1)?.at ?? 0) + TURN;
      session.user("What would you build next?", at);
      session.respond([{ type: "text", text: filler.words(30) }], at + STEP);
    }
    session.flush();
    return session;
  });
  return { claude, repo, transcripts };
}
