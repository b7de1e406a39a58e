import { createHash } from "node:crypto";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../lib/util";
import { OTHER_REPO } from "./story/showcase-cast";
import { type PlannedItem, REPO } from "./story/story";
import { append } from "./writers/file";

export interface LedgerEvent {
  at: number;
  kind: string;
  data: object;
}

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** As Python's `json.dumps(value, sort_keys=True)`, which is what WUWEI hashes. */
function pythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value).replace(/[^ -~]/g, escaped);
  const entries = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, entry]) => `${pythonJson(key)}: ${pythonJson(entry)}`).join(", ")}}`;
}

/** A WUWEI ledger, in order of time and with its hash chain. */
export function ledgerText(events: LedgerEvent[]): string {
  let [text, prev] = ["", "0".repeat(64)];
  for (const { at, kind, data } of events.toSorted((a, b) => a.at - b.at)) {
    const row = { v: 1, ts: `${new Date(at).toISOString().slice(0, 19)}+00:00`, kind, data, prev };
    prev = createHash("sha256").update(pythonJson(row)).digest("hex");
    text += `${pythonJson({ ...row, hash: prev })}\n`;
  }
  return text;
}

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

/** A settings file as it was saved at one time. */
export interface Saving {
  path: string;
  text: string;
  at: number;
}

export const steadySettings = (at: number, repo = REPO): Saving[] => [
  { path: CONFIG, text: configText([repo], [OWN_ROW]), at },
];

/** One row of the table changes part-way. */
export function showcaseSettings(at: number, changedAt: number): Saving[] {
  const config = (...rows: string[]) => configText([REPO, OTHER_REPO], [OWN_ROW, ...rows]);
  return [
    { path: ".claude/settings.json", text: '{ "autoCompactWindow": 100000 }\n', at },
    { path: ".claude/agents/builder.md", text: "---\nname: builder\ntools: Read, Edit, Bash\nmaxTurns: 25\n---\n", at },
    { path: CONFIG, text: config(), at },
    { path: CONFIG, text: config('"sentinel-quality full" = "sonnet high"'), at: changedAt },
  ];
}

export function save(workspace: string, { path, text, at }: Saving): void {
  const file = join(workspace, path);
  rmSync(file, { force: true });
  append(file, text);
  utimesSync(file, new Date(at), new Date(at));
}
