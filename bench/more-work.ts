import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type WrittenTeam, writeTeam } from "../demo/write-team";
import { append } from "../demo/writers/file";
import { listOf, objectOf } from "../lib/util";

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

let added = 0;

/** Adds one item's records to a team: transcripts, ledger rows, an entry in the plan and a commit. Returns its id. */
export function addItem(team: WrittenTeam): string {
  const id = `MORE-${++added}`;
  const folder = join(team.workspace, "../more");
  const more = writeTeam({ folder, items: 1, seed: 1_000_000 + added, days: 1 });
  const renamed = (file: string) =>
    readFileSync(file, "utf8")
      .replaceAll(/SHOP-1\b/g, id)
      .replaceAll(/(shop#|PR: #)\d+/g, `$1${1_000_000 + added}`);
  for (const file of filesUnder(more.claude)) append(join(team.claude, relative(more.claude, file)), renamed(file));
  for (const file of filesUnder(join(more.workspace, ".wuwei/ledger"))) {
    append(join(team.workspace, relative(more.workspace, file)), renamed(file));
  }
  const plans = [team, more].map(({ workspace }) => join(workspace, ".wuwei/plan.json"));
  const items = plans.flatMap((file, isMore) =>
    listOf(objectOf(JSON.parse(isMore ? renamed(file) : readFileSync(file, "utf8"))).items),
  );
  writeFileSync(plans[0] ?? "", JSON.stringify({ items }, null, 1));
  append(join(team.repo, `src/${id}.ts`), `export const added = ${added};\n`);
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", team.repo, "-c", "user.name=Dev", "-c", "user.email=dev@example.test", ...args]);
  git("add", "src");
  git("commit", "--quiet", "--no-verify", "--no-gpg-sign", "-m", `feat: more (#${1_000_000 + added})`);
  rmSync(folder, { recursive: true });
  return id;
}
