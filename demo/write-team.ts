import { mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { addTokens, noTokens, type Ruling, type Tokens } from "../lib/model";
import { DAY } from "../lib/util";
import type { Stage } from "./crew";
import { playItem } from "./play-item";
import { Random } from "./story/random";
import { showcaseStory, timeAt } from "./story/showcase";
import { ROW_CHANGED } from "./story/showcase-cast";
import { steadyStory } from "./story/steady";
import { type PlannedItem, REPO } from "./story/story";
import { type Saving, save, showcaseSettings, steadySettings, writeRecords } from "./workspace";
import { Filler } from "./writers/filler";
import { writeHistory } from "./writers/history";
import { Transcript } from "./writers/transcript";

export interface TeamOptions {
  /** New or empty. */
  folder: string;
  /** Each takes three launches and about 0.9 MB. The showcase has its own number. */
  items?: number;
  seed?: number;
  /** Epoch milliseconds. */
  endsAt?: number;
  /** The showcase needs 35 or more, for its oldest trial to have matured. */
  days?: number;
  /** Multiplies the length of prompts, code and tool output. */
  textScale?: number;
  /** The small team that `seatwise demo` shows. */
  showcase?: boolean;
}

export interface WrittenTeam {
  claude: string;
  workspace: string;
  repo: string;
  /** Counted as it was written, never read back. Sessions are among the launches. */
  totals: { items: number; launches: number; tokens: Tokens };
  /** The steward's, to be added to the store. */
  rulings: Ruling[];
  /** Every version of the workspace's settings, oldest first. Only the latest of each file is on disk. */
  settings: Saving[];
}

const ITEMS_PER_SESSION = 4;

export function playAll(stage: Stage, items: PlannedItem[], claude: string, cwd: string): Transcript | undefined {
  let session: Transcript | undefined;
  let busyUntil = 0;
  for (const [index, item] of items.entries()) {
    if (!session || index % ITEMS_PER_SESSION === 0 || item.startsAt < busyUntil) {
      const sessionId = stage.filler.random.uuid();
      const file = join(claude, `projects/-home-dev-${basename(cwd)}`, `${sessionId}.jsonl`);
      const setting = { model: "claude-opus-5-5", effort: "high" };
      session = new Transcript(stage.filler, { file, cwd, sessionId, setting });
      session.user("Run the plan.", item.startsAt);
      stage.transcripts.push(session);
    }
    busyUntil = playItem(stage, session, item);
    session.flush();
  }
  return session;
}

/** Writes the transcripts, ledger and git history of an invented WUWEI team. The same options give the same files. */
export function writeTeam(options: TeamOptions): WrittenTeam {
  const { folder, showcase = false, items: count = 100, seed = 1, endsAt = Date.UTC(2026, 11, 19, 8) } = options;
  const { days = showcase ? 42 : 60, textScale = showcase ? 0.01 : 1 } = options;
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length) throw new Error(`${folder} is not empty.`);

  const random = new Random(seed);
  const filler = new Filler(random, textScale);
  const span = { startsAt: endsAt - days * DAY, endsAt };
  const { items, rulings, ...habits } = showcase ? showcaseStory(random, span) : steadyStory(random, count, span);
  const [claude, repo] = [join(folder, "claude"), join(folder, "shop")];
  const workspace = showcase ? repo : join(folder, "workspace");
  const settings = showcase
    ? showcaseSettings(span.startsAt, timeAt(span, ROW_CHANGED))
    : steadySettings(span.startsAt);
  const stage: Stage = { ...habits, repo: REPO, filler, events: [], commits: [], transcripts: [], assignments: [] };

  // The showcase is read beside another project, so only its folder can tell whose a session is.
  const lastSession = playAll(stage, items, claude, showcase ? repo : "/home/dev/shop");
  if (showcase) {
    lastSession?.respond([{ type: "text", text: "One item is still open." }], endsAt);
    lastSession?.flush();
  }
  writeRecords(workspace, random.hex(8), items, stage.events);
  writeHistory(repo, `https://example.test/${REPO}.git`, stage.commits);
  for (const saving of settings) save(workspace, saving);

  const tokens = stage.transcripts.reduce((sum, transcript) => addTokens(sum, transcript.tokens), noTokens());
  return {
    claude,
    workspace,
    repo,
    rulings,
    settings,
    totals: { items: items.length, launches: stage.transcripts.length, tokens },
  };
}
