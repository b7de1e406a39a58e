import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeHistory } from "../../../demo/writers/history";
import { itemNamed } from "../../../lib/model";
import {
  agentFiles,
  briefly,
  folderOf,
  launchNamed,
  ledgerFile,
  minute,
  OTHER_SESSION,
  prompt,
  shell,
  teamOf,
} from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

const THIRD_SESSION = "33333333-3333-4333-8333-333333333333";
const builder = (id, cwd, session?) => briefly(id, "builder", 0, "Item: cart", "Done", { cwd, session });

function repository(name, folder = join(tempFolder(), name)) {
  writeHistory(folder, `git@example.test:Acme/${name}.git`, [
    { at: minute(5), message: "Cart\n\nItem: cart", files: { "a.ts": "1\n" } },
  ]);
  return folder;
}

test("one id in two projects is two items, and a folder's spellings and worktrees are one project", async () => {
  const team = await teamOf(
    builder("a1", "C:\\Users\\Zoë\\my shop"),
    builder("a2", "c:/users/zoë/My Shop/.claude/worktrees/x", OTHER_SESSION),
    builder("a3", "/work/blog", THIRD_SESSION),
  );
  expect(team.items.map(({ project, parts }) => [project.name, parts.length]).sort()).toEqual([
    ["blog", 1],
    ["my shop", 2],
  ]);
});

test("with no source named, transcripts lead to their workspace and repository, through a worktree too", async () => {
  const shop = writeFiles(repository("shop"), ledgerFile([[0, "item.added", { id: "cart", tier: "light" }]]));
  const worktree = join(tempFolder(), "elsewhere");
  execFileSync("git", ["-C", shop, "worktree", "add", "-q", worktree]);
  writeFiles(join(homedir(), ".claude"), {
    ...builder("a1", join(shop, "removed/since")),
    ...builder("a2", worktree, OTHER_SESSION),
  });
  const team = await teamFrom({});
  expect(team.items).toMatchObject([
    { project: { id: "acme/shop" }, tier: "light", status: "merged", parts: { length: 2 } },
  ]);

  const named = await teamFrom({ claude: join(homedir(), ".claude") });
  expect(named.items.map(({ status }) => status)).toEqual(["open", "open"]);
  rmSync(join(homedir(), ".claude"), { recursive: true });
});

test("the only repository given takes records from elsewhere, but not other projects' beside its own", async () => {
  const repo = repository("shop");
  const elsewhere = await teamFrom({ claude: folderOf(builder("a1", "/ci/checkout")), repo });
  expect(elsewhere.items).toMatchObject([{ status: "merged" }]);
  const mixed = await teamFrom({
    claude: folderOf(builder("a1", repo), builder("a2", "/work/blog", OTHER_SESSION)),
    repo,
  });
  const launches = ["a1", "a2"].map((id) => launchNamed(mixed, id));
  expect(launches.map(({ project, itemId }) => itemNamed(mixed, project, itemId).status)).toEqual(["merged", "open"]);
});

test("among several repositories, records from elsewhere go to the one that their pull requests are in", async () => {
  const lines = [prompt(0, "Item: cart"), shell(1, "gh pr create", "https://example.test/Acme/shop/pull/7")];
  const claude = folderOf(agentFiles("a1", "builder", lines, { cwd: "/ci/checkout" }));
  const team = await teamFrom({ claude, repo: [repository("blog"), repository("shop")] });
  expect(team.items).toMatchObject([{ project: { id: "acme/shop" }, status: "merged" }]);
});

test("a workspace is not tied to a repository whose origin it does not name", async () => {
  const workspace = folderOf(ledgerFile([[0, "item.added", { id: "cart" }]]), {
    ".wuwei/config.toml": 'repos = ["acme/shop"]\n',
  });
  expect((await teamFrom({ workspace, repo: repository("blog") })).items[0].status).toBe("open");
  expect((await teamFrom({ workspace, repo: [repository("blog"), repository("shop")] })).items[0].status).toBe(
    "merged",
  );
});

test("a report is limited to the sources named, now or earlier, and a linked file is read once", async () => {
  const [first, second, db] = [folderOf(builder("a1")), folderOf(builder("a2")), join(tempFolder(), "store.db")];
  await teamFrom({ claude: first }, { db });
  expect((await teamFrom({ claude: second }, { db })).launches.map(({ agentId }) => agentId)).toEqual(["a2"]);
  expect((await teamFrom({}, { db })).launches).toHaveLength(2);
  const links = tempFolder();
  mkdirSync(join(links, "deep"));
  for (const [name, target] of Object.entries({ a: first, b: first, "deep/loop": links, self: join(links, "self") }))
    symlinkSync(target, join(links, name));
  expect(await teamFrom({ claude: links }, { db })).toMatchObject({
    launches: [{ agentId: "a1", requests: 1 }],
    sources: { length: 1 },
  });
});
