import { utimesSync } from "node:fs";
import { join } from "node:path";
import { OTHER_REPO } from "./story/showcase-cast";
import { type PlannedItem, REPO } from "./story/story";
import { append } from "./writers/file";
import type { Commit } from "./writers/history";
import { type LedgerEvent, ledgerText } from "./writers/ledger";

const CONFIG = ".wuwei/config.toml";
const OWN_ROW = '"shepherd" = "sonnet low"';

const configText = (repos: string[], rows: string[]) =>
  `repos = ${JSON.stringify(repos)}\nowner_paths = []\nmodels = {${rows.join(", ")}}\n`;

export function writeRecords(workspace: string, clone: string, items: PlannedItem[], events: LedgerEvent[]): void {
  const entries = items.map(({ id, title = id, repo = REPO, tier, ending, why }) => {
    return { id, title, goal: "G-1", repo, tier, prs: [], status: ending === "merged" ? "done" : ending, why };
  });
  append(join(workspace, ".wuwei/ledger", `${clone}.jsonl`), ledgerText(events));
  append(join(workspace, ".wuwei/plan.json"), JSON.stringify({ items: entries }, null, 1));
}

export const writeSteadyConfig = (workspace: string): void =>
  append(join(workspace, CONFIG), configText([REPO], [OWN_ROW]));

/** The showcase keeps its settings in git, and changes one row of its table part-way. */
export function settingsCommits(startsAt: number, changedAt: number): Commit[] {
  const config = (...rows: string[]) => ({ [CONFIG]: configText([REPO, OTHER_REPO], [OWN_ROW, ...rows]) });
  const claude = {
    ".claude/settings.json": '{ "autoCompactWindow": 100000 }\n',
    ".claude/agents/builder.md": "---\nname: builder\ntools: Read, Edit, Bash\nmaxTurns: 25\n---\n",
  };
  return [
    { at: startsAt, message: "chore: set up the team\n", files: { ...config(), ...claude } },
    {
      at: changedAt,
      message: "chore: review full items on Sonnet\n",
      files: config('"sentinel-quality full" = "sonnet high"'),
    },
  ];
}

/** Gives checked-out files the time of their last commit, as if they had been edited then. */
export function backdate(workspace: string, commits: Commit[]): void {
  for (const { at, files } of commits) {
    for (const path of Object.keys(files)) utimesSync(join(workspace, path), new Date(at), new Date(at));
  }
}
