import { readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { NO_FILTER } from "../../../lib/model";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { HOUR } from "../../../lib/util";
import { code, MINUTE, Repo } from "../../ingest/git/repo";
import { agentFiles, minute, prompt, reply, SONNET, sessionFile, shell } from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

const FORGE = "https://example.test/";
const BUILDER = ".claude/agents/builder.md";

/** Agents on Sonnet in `work`, under a table that says Opus. A `colleague` shares their forge. Sources are discovered. */
export class Everyday {
  home = tempFolder();
  db = join(this.home, "store.db");
  origin = "acme/shop";
  now = minute(0);
  count = 0;
  items = [];

  constructor() {
    rmSync(join(homedir(), ".claude"), { recursive: true, force: true });
    this.in(this.home).git("init", "-q", "--bare", "-b", "main", `forge/${this.origin}.git`);
    this.colleague = this.clone("colleague");
    this.colleague.commit("Start", { [BUILDER]: "---\nname: builder\nmodel: opus\neffort: high\n---\n" });
    this.colleague.git("push", "-q", "origin", "main");
    this.work = this.clone("shop");
  }

  /** A repository on the team's one clock. */
  in(folder) {
    return Object.defineProperty(new Repo(folder), "now", { get: () => this.now, set: (now) => (this.now = now) });
  }

  clone(name, ...options) {
    const config = `url.file://${this.home}/forge/.insteadOf=${FORGE}`;
    const url = `${FORGE}${this.origin}.git`;
    this.in(this.home).git("-c", config, "clone", "-q", "-c", config, ...options, url, name);
    const clone = this.in(join(this.home, name));
    clone.git("symbolic-ref", "HEAD", "refs/heads/main");
    if (readdirSync(clone.folder).length > 1) clone.git("fetch", "-q");
    return clone;
  }

  record(files) {
    writeFiles(join(homedir(), ".claude"), files);
  }

  get minutes() {
    return (this.now - minute(0)) / MINUTE;
  }

  get session() {
    return `00000000-0000-4000-8000-${String(++this.count).padStart(12, "0")}`;
  }

  /** Pulls with a merge or a rebase, and pushes. */
  sync(clone, how = "--no-rebase") {
    clone.git("pull", "-q", "--no-edit", how, "origin", "main");
    clone.git("push", "-q", "origin", "main");
  }

  /** A builder's branch, which lands on the forge by a squash or a merge, or in `work` by a merge or a fast-forward. */
  item(how) {
    this.now += HOUR;
    const [name, pr] = [`thing${this.items.length}`, this.items.length + 1];
    const [branch, subject, start] = [`feat/${name}`, `Add ${name}`, this.minutes];
    const isOnForge = how === "squash" || how === "pull request";
    if (isOnForge) this.sync(this.work);
    const [sha] = this.work.branch(branch, [subject, { [`src/${name}.ts`]: code(name) }]);
    const lines = [
      prompt(start, "Build it."),
      shell(start + 6, `git commit -m "${subject}"`, `[${branch} ${sha.slice(0, 7)}] ${subject}`),
      isOnForge ? shell(start + 7, "gh pr create", `${FORGE}${this.origin}/pull/${pr}`) : [],
      reply(start + 8, "Done."),
    ].flat();
    for (const { message } of lines) if (message.model) message.model = SONNET;
    this.record(agentFiles(name, "builder", lines, { session: this.session, cwd: this.work.folder, branch }));
    this.items.push({ name, subject });
    if (!isOnForge) return this.work.git("merge", "-q", "--no-edit", how === "merge" ? "--no-ff" : "--ff-only", branch);
    this.work.git("push", "-q", "origin", branch);
    this.sync(this.colleague);
    this.colleague.git("fetch", "-q", "origin", branch);
    if (how === "squash") {
      this.colleague.git("merge", "-q", "--squash", "FETCH_HEAD");
      this.colleague.commit(`${subject} (#${pr})`);
    } else this.colleague.merge("FETCH_HEAD", `Merge pull request #${pr} from acme/${branch}\n\n${subject}`);
    this.colleague.git("push", "-q", "origin", "main");
  }

  /** Someone reverts or mends an item that has been pushed. */
  escape(clone, { name, subject }, kind) {
    for (const one of [this.work, this.colleague]) this.sync(one);
    this.now += HOUR;
    if (kind === "fix") return clone.commit(`fix: ${name} was wrong`, { [`src/${name}.ts`]: code(name, 2) });
    const sha = this.colleague.git("log", "-1", "--no-merges", "--format=%H", "--", `src/${name}.ts`);
    clone.commit(`Revert "${subject}"\n\nThis reverts commit ${sha}.`, { [`src/${name}.ts`]: null });
  }

  chore(clone) {
    clone.commit(`Note ${++this.count}`, { [`notes/${this.count}.md`]: "A note\n" });
  }

  rename() {
    const [before, after] = [this.origin, `acme/store${++this.count}`];
    renameSync(join(this.home, `forge/${before}.git`), join(this.home, `forge/${after}.git`));
    this.origin = after;
    for (const clone of [this.work, this.colleague]) clone.git("remote", "set-url", "origin", `${FORGE}${after}.git`);
  }

  /** In the same folder, once all is pushed. */
  cloneAgain(...options) {
    this.sync(this.work);
    rmSync(this.work.folder, { recursive: true });
    this.work = this.clone(this.work.folder.slice(this.home.length + 1), ...options);
  }

  /** A session in the new folder is how it is found. */
  move() {
    const cwd = join(this.home, `moved${++this.count}`);
    renameSync(this.work.folder, cwd);
    this.work = this.in(cwd);
    const lines = [prompt(this.minutes, "Hello."), reply(this.minutes + 1, "Hello.")];
    this.record(sessionFile(lines, { session: this.session, cwd }));
  }

  /** Rebases all of main, and forces that on everyone. */
  rewrite() {
    for (const one of [this.colleague, this.work]) this.sync(one);
    this.work.git("rebase", "-q", "--force-rebase", this.work.git("rev-list", "--max-parents=0", "HEAD"));
    this.work.git("push", "-q", "--force", "origin", "main");
    this.colleague.git("fetch", "-q");
    this.colleague.git("reset", "-q", "--hard", "origin/main");
  }

  team() {
    for (const path of [BUILDER, ".claude/agents"]) utimesSync(join(this.work.folder, path), 1, 1);
    return teamFrom({}, { db: this.db });
  }

  /** Of each step down. */
  async statuses() {
    const proposals = makeProposals(await this.team(), NO_FILTER);
    return proposals.filter(({ direction }) => direction === "down").map(({ status }) => status);
  }
}
