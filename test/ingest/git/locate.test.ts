import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findRepository, signRepository } from "../../../ingest/git/locate";
import { tempFolder, writeFiles } from "../../support/seatwise";
import { Repo, read } from "./repo";

it("finds one repository from its folders, links and worktrees, and remembers a removed worktree", async () => {
  const repo = new Repo();
  const [worktree, link] = [join(tempFolder(), "my café"), join(tempFolder(), "link")];
  repo.git("worktree", "add", "-q", "-b", "topic", worktree);
  symlinkSync(repo.folder, link);
  for (const folder of [join(repo.folder, "gone/since"), join(repo.folder, ".git/refs"), link, worktree]) {
    expect(findRepository(folder)?.root).toBe(repo.folder);
  }
  const { state } = await read(repo);
  repo.git("worktree", "remove", worktree);
  expect((await read(repo, { state })).place.worktrees).toEqual([worktree]);
});

it("finds a bare repository, from its worktree too", () => {
  const bare = new Repo().clone("--bare");
  const worktree = join(tempFolder(), "main");
  bare.git("worktree", "add", "-q", worktree, "main");
  expect([bare.folder, worktree].map((folder) => findRepository(folder)?.root)).toEqual([bare.folder, bare.folder]);
});

it("takes a submodule for a repository of its own", () => {
  const repo = new Repo();
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", new Repo().folder, "lib");
  const [lib, worktree] = [new Repo(join(repo.folder, "lib")), join(tempFolder(), "topic")];
  lib.git("worktree", "add", "-q", worktree);
  expect([lib.folder, worktree].map((folder) => findRepository(folder)?.root)).toEqual([lib.folder, lib.folder]);
});

it("finds none in a plain folder, or behind a broken pointer", () => {
  expect(findRepository(tempFolder())).toBeNull();
  expect(findRepository(writeFiles(tempFolder(), { ".git": "gitdir: gone\n" }))).toBeNull();
});

it("has a signature that a commit and a fetch change, and that reading and editing do not", async () => {
  const origin = new Repo();
  const clone = origin.clone();
  const signature = () => signRepository(findRepository(clone.folder));
  const first = signature();
  await read(clone);
  writeFiles(clone.folder, { "README.md": "Edited\n" });
  expect(signature()).toBe(first);
  clone.commit("Here");
  const second = signature();
  origin.commit("There");
  clone.git("fetch", "-q");
  expect(new Set([first, second, signature()]).size).toBe(3);
});
