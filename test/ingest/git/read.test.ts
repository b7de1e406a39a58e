import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { fact } from "../../../lib/model/fact-schema";
import { DAY } from "../../../lib/util";
import { tempFolder, writeFiles } from "../../support/seatwise";
import { code, Repo, read } from "./repo";

afterEach(() => vi.unstubAllEnvs());

const shasOf = ({ commits }) => commits.map(({ sha }) => sha);

describe("the default branch", () => {
  it("is the remote's where the local one lags or has diverged, and the local one where it only adds", async () => {
    const origin = new Repo();
    origin.git("branch", "-m", "release/next");
    const clone = origin.clone();
    const ahead = clone.commit("Not pushed");
    expect((await read(clone)).history).toMatchObject({ branch: "release/next", tip: ahead });
    const tip = origin.commit("Merged there (#1)");
    clone.git("fetch", "-q");
    expect((await read(clone)).history.tip).toBe(tip);
    const pulled = clone.merge("origin/release/next");
    const { history, commits } = await read(clone);
    expect(history.tip).toBe(pulled);
    expect(commits.find(({ sha }) => sha === tip).position).toBe(2);
  });

  it("is not the branch that is checked out, and can be named", async () => {
    const repo = new Repo();
    repo.git("switch", "-q", "-c", "topic");
    expect((await read(repo)).history.branch).toBe("main");
    repo.git("branch", "-m", "main", "stable");
    expect(await read(repo)).toMatchObject({
      history: undefined,
      problems: [expect.stringContaining("init.defaultBranch")],
    });
    repo.git("config", "init.defaultBranch", "stable");
    expect((await read(repo)).history.branch).toBe("stable");
  });

  it("is absent from a new repository, which is no problem", async () => {
    const repo = new Repo(tempFolder());
    repo.git("init", "-q");
    expect(await read(repo)).toMatchObject({ history: undefined, commits: [], problems: [] });
  });
});

describe("a later read", () => {
  it("puts only new commits, and blames them as a full read does", async () => {
    const repo = new Repo();
    repo.commit("Add a cart", { "a.ts": code("a") });
    repo.commit("Move it", { "a.ts": null, "b.ts": code("b", 1) + code("a") });
    const { state } = await read(repo);
    expect((await read(repo, { state })).commits).toEqual([]);
    repo.branch("fix/cart", ["Shorten", { "b.ts": code("b", 1) + code("a", 2) }]);
    repo.merge("fix/cart");
    const later = await read(repo, { state });
    expect(later.commits).toEqual((await read(repo)).commits.slice(-2));
    expect(later.commits[1].blame).toMatchObject({ lines: 2, by: [{ places: ["b.ts:4-5"] }] });
  });

  it.each([1, 2, 5])("follows a fix's lines back through %i moves, among commits that it skips", async (moves) => {
    const repo = new Repo();
    const writer = repo.commit("Add a cart", { "[0].ts": code("a") });
    for (let move = 1; move <= moves; move++) {
      repo.commit("Other work", { [`other${move}.ts`]: code(`other${move}`) });
      const moved = { [`[${move - 1}].ts`]: move % 2 ? code(`left${move}`) : null, [`[${move}].ts`]: code("a") };
      repo.branch(`move${move}`, ["Move it", moved]);
      repo.merge(`move${move}`);
    }
    const { state } = await read(repo);
    repo.commit("fix: cart", { [`[${moves}].ts`]: code("a", 3) });
    expect((await read(repo, { state })).commits[0].blame).toMatchObject({ lines: 1, by: [{ sha: writer }] });
  });

  it("sets aside what a rewrite drops, even when the old commits are gone", async () => {
    const repo = new Repo();
    const wrong = repo.commit("Wrong");
    const { state } = await read(repo);
    repo.git("commit", "-q", "--amend", "--allow-empty", "-m", "Right");
    repo.git("reflog", "expire", "--expire=all", "--all");
    repo.git("prune");
    const later = await read(repo, { state });
    expect(later.commits).toMatchObject([{ sha: repo.head }, { sha: wrong, isAside: true }]);
  });

  it("reaches further back when older records turn up", async () => {
    const repo = new Repo();
    repo.commit("Add a cart", { "a.ts": code("a") });
    const fix = repo.commit("fix: cart", { "a.ts": code("a", 3) });
    repo.now += 10 * DAY;
    const from = repo.now;
    const recent = repo.commit("Recent");
    const first = await read(repo, { historyFrom: from, checkedFrom: from });
    expect(shasOf(first)).toEqual([recent]);
    const later = await read(repo, { state: first.state });
    expect(later.commits.find(({ sha }) => sha === fix).blame.lines).toBe(1);
    expect(later.history.checkedFrom).toBe(0);
  });

  it("is not cut short by a commit whose clock was wrong", async () => {
    const repo = new Repo();
    const from = repo.now;
    const shas = [0, -400, 400].map((days) => {
      repo.now += days * DAY;
      return repo.commit("Work");
    });
    expect(shasOf(await read(repo, { historyFrom: from, checkedFrom: from }))).toEqual(shas);
  });
});

it("blames as git does, whatever the edits", async () => {
  const edit = fc.record({ file: fc.nat(1), start: fc.nat(12), removed: fc.nat(3), added: fc.nat(4) });
  const history = fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 4, maxLength: 7 });
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(history, async (commits) => {
      const repo = new Repo();
      const files = [[], []];
      const expected = [];
      let serial = 0;
      for (const edits of commits) {
        const before = files.map((lines) => [...lines]);
        // Lines that look like a diff's own must not mislead the reader.
        const line = () => `${["-- a", "++ b", "@@ -1 @@", "diff x", "y"][serial % 5]} = ${serial++}`;
        for (const { file, start, removed, added } of edits)
          files[file].splice(start, removed, ...Array.from({ length: added }, line));
        const writers = before.flatMap((lines, file) => {
          const blamed = lines.length ? repo.git("blame", "--first-parent", "-l", "-s", `${file}.c`).split("\n") : [];
          return lines.flatMap((text, index) => (files[file].includes(text) ? [] : blamed[index].slice(0, 40)));
        });
        expected.push(writers.sort());
        repo.commit(
          "fix: edit",
          Object.fromEntries(files.map((lines, file) => [`${file}.c`, lines.map((text) => `${text}\n`).join("")])),
        );
      }
      const blames = (await read(repo)).commits.slice(1).map(({ blame }) => blame?.by ?? []);
      expect(blames.map((by) => by.flatMap(({ sha, lines }) => Array(lines).fill(sha)).sort())).toEqual(expected);
      compared += expected.flat().length;
    }),
    { numRuns: 8 },
  );
  expect(compared).toBeGreaterThan(20);
});

describe("safety", () => {
  it("keeps no credentials, addresses, message bodies or code, and puts valid facts", async () => {
    const repo = new Repo();
    repo.git("remote", "add", "origin", "https://dev:SECRET@example.test/Me/Shop.git");
    repo.git("remote", "add", "upstream", "git@example.test:acme/shop.git");
    repo.commit("Add a cart\n\nSECRET", { "a.ts": code("SECRET"), "b.bin": "\0SECRET" });
    repo.commit("fix: cart", { "a.ts": code("SECRET", 3), "b.bin": "\0" });
    const result = await read(repo);
    expect(result.place.origins).toEqual(["me/shop", "acme/shop"]);
    expect(JSON.stringify(result)).not.toMatch(/SECRET|example\.test/i);
    for (const one of [result.place, result.history, ...result.commits]) expect(fact.parse(one)).toEqual(one);
  });

  it("runs no program that a repository configures, and writes nothing there", async () => {
    const repo = new Repo();
    repo.commit("Add a cart", { "a.ts": code("a"), ".gitattributes": "* diff=own filter=own\n" });
    repo.commit("fix: cart", { "a.ts": code("a", 3) });
    const expected = (await read(repo)).commits;
    const folder = tempFolder();
    const [program, mark] = [join(folder, "post-index-change"), join(folder, "ran")];
    writeFiles(folder, { "post-index-change": `#!/bin/sh\ntouch '${mark}'\n` });
    chmodSync(program, 0o755);
    const programs =
      "core.fsmonitor core.pager pager.diff-tree diff.external diff.own.command diff.own.textconv filter.own.clean filter.own.smudge gpg.program";
    const settings = {
      "core.hooksPath": folder,
      "log.showSignature": "true",
      "color.ui": "always",
      "i18n.logOutputEncoding": "UTF-16",
    };
    for (const key of programs.split(" ")) settings[key] = program;
    for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
    const files = () =>
      readdirSync(repo.folder, { recursive: true }).map((path) => [path, statSync(join(repo.folder, path)).mtimeMs]);
    const before = files();
    expect((await read(repo)).commits).toEqual(expected);
    expect([existsSync(mark), files()]).toEqual([false, before]);
    repo.git("show");
    expect(existsSync(mark)).toBe(true);
  });

  it("reads the repository that it was given, from inside another's hook", async () => {
    const [repo, other] = [new Repo(), new Repo()];
    const tip = repo.commit("Mine");
    vi.stubEnv("GIT_DIR", join(other.folder, ".git"));
    vi.stubEnv("GIT_OBJECT_DIRECTORY", join(other.folder, ".git/objects"));
    expect((await read(repo)).history.tip).toBe(tip);
  });

  it("says so where git is missing, or the repository is damaged", async () => {
    const repo = new Repo();
    rmSync(join(repo.folder, ".git/objects", repo.head.slice(0, 2)), { recursive: true });
    await expect(read(repo)).rejects.toThrow(/^Git could not read this repository \(fatal: .+\)\.$/);
    vi.stubEnv("PATH", tempFolder());
    await expect(read(repo)).rejects.toThrow("The git program was not found");
  });
});

it("an amended commit lands when it is amended", async () => {
  const repo = new Repo();
  repo.commit("Add a cart", { "cart.ts": code("cart") });
  repo.git("commit", "-q", "--amend", "--no-edit");
  const amendedAt = repo.now;
  expect((await read(repo)).commits.at(-1).at).toBe(amendedAt);
});
