import { join } from "node:path";
import { expect, it } from "vitest";
import { normaliseOrigin } from "../../../lib/text/mentions";
import { plainPath } from "../../../lib/util";
import { Repo } from "../../ingest/git/repo";
import {
  agentFiles,
  edit,
  folderOf,
  prompt,
  reply,
  result,
  sessionFile,
  shell,
  teamOf,
  tool,
} from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

it.each([
  [
    "acme/retail/shop",
    "https://acme@dev.azure.com/acme/retail/_git/shop",
    "git@ssh.dev.azure.com:v3/acme/retail/shop",
    "https://acme.visualstudio.com/DefaultCollection/retail/_git/shop",
  ],
  [
    "acme/web/shop",
    "https://gitlab.com/acme/web/shop.git",
    "git@gitlab.com:acme/web/shop.git",
    "ssh://git@gitlab.com:22/acme/web/shop/",
  ],
  [
    "acme/shop",
    "https://git.example.test/scm/ACME/shop.git",
    "ssh://git@git.example.test:7999/acme/shop.git",
    "https://git.example.test/projects/ACME/repos/shop",
  ],
])("%s is one origin in all its addresses", (origin, ...addresses) => {
  expect([origin, ...addresses].map(normaliseOrigin)).toEqual([origin, origin, origin, origin]);
});

it("a Windows folder has one spelling", () => {
  const paths = ["\\\\?\\C:\\Code\\Shop", "\\\\?\\UNC\\Host\\Shop", "/mnt/c/Code/Shop", "/mnt/data/Shop"];
  expect(paths.map(plainPath)).toEqual(["c:/code/shop", "//host/shop", "/mnt/c/code/shop", "/mnt/data/Shop"]);
});

it("a shared upstream pools a fork with its original, and not two repositories from one template", async () => {
  const projectsOf = async (...remotes) => {
    const repo = remotes.map(([origin, upstream]) => {
      const one = new Repo();
      for (const [remote, name] of Object.entries({ origin, upstream }))
        one.git("remote", "add", remote, `https://example.test/${name}.git`);
      return one.folder;
    });
    return (await teamFrom({ repo })).projects.length;
  };
  expect(await projectsOf(["ana/shop", "acme/shop"], ["bo/shop", "acme/shop"])).toBe(1);
  expect(await projectsOf(["acme/shop", "acme/starter"], ["acme/blog", "acme/starter"])).toBe(2);
});

function viaTool(name, input, output) {
  const call = tool(name, input);
  return [reply(2, call), result(2, call.id, [{ type: "text", text: JSON.stringify(output) }])];
}

it.each([
  [
    "glab",
    shell(2, "glab mr create --fill", "https://gitlab.com/acme/web/shop/-/merge_requests/7"),
    { repo: "acme/web/shop" },
  ],
  [
    "az",
    shell(2, "az repos pr create", '{\n  "pullRequestId": 7,\n  "url": "https://dev.azure.com/acme/1/_apis/git/2"\n}'),
    {},
  ],
  ["tea", shell(2, "tea pr create", "https://example.test/acme/shop/pulls/7"), { repo: "acme/shop" }],
  [
    "an MCP tool",
    viaTool(
      "mcp__github__create_pull_request",
      { head: "cart" },
      { html_url: "https://example.test/acme/shop/pull/7", body: "After https://example.test/acme/shop/pull/3" },
    ),
    { repo: "acme/shop" },
  ],
])("a pull request that %s opens is its branch's", async (_, lines, more) => {
  const { items } = await teamOf(
    agentFiles("a1", "builder", [prompt(0, "Build."), edit(1), lines], { branch: "cart" }),
  );
  expect(items.map(({ id, prs }) => [id, prs])).toEqual([["cart", [{ number: 7, ...more }]]]);
});

it.each(["git branch -m cart", "git branch -M calm-otter cart && git push"])("%j leaves one item", async (command) => {
  const renamed = { gitBranch: "cart" };
  const { items } = await teamOf(
    agentFiles("a1", "builder", [prompt(1, "Build."), edit(2)], { branch: "calm-otter" }),
    sessionFile([prompt(0, "Go."), edit(3), shell(4, command), edit(5, renamed)], { branch: "calm-otter" }),
  );
  expect(items.map(({ id, branches }) => [id, branches])).toEqual([["cart", ["cart"]]]);
});

it("a transcript that loses its head keeps its brief and its pull request, and still grows", async () => {
  const lines = [
    prompt(0, "Item: cart"),
    ...shell(1, "gh pr create", "https://example.test/acme/shop/pull/7"),
    reply(2, "Done."),
  ];
  const [claude, db] = [folderOf(agentFiles("a1", "builder", lines)), join(tempFolder(), "store.db")];
  await teamFrom({ claude }, { db });
  const later = shell(3, "gh pr create", "https://example.test/acme/shop/pull/8");
  writeFiles(claude, agentFiles("a1", "builder", [lines.slice(-1), later]));
  const { items, launches } = await teamFrom({ claude }, { db });
  expect(items.map(({ id, prs }) => [id, prs.map(({ number }) => number)])).toEqual([["cart", [7, 8]]]);
  expect(launches[0].requests).toBe(3);
});
