import { join } from "node:path";
import { ledgerText } from "../../../demo/workspace";
import { code, MINUTE, Repo } from "../../ingest/git/repo";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

/** A repository, and the records of a team that works in it. */
export class Story extends Repo {
  workspace = tempFolder();
  claude = tempFolder();
  db = join(tempFolder(), "store.db");
  events = [];
  plan = [];

  record(kind, data) {
    this.now += MINUTE;
    this.events.push({ at: this.now, kind, data: JSON.parse(JSON.stringify(data)) });
  }

  add(id, { why = undefined, prs = undefined, repo = undefined } = {}) {
    this.record("item.added", { id, tier: "standard", repo });
    this.plan.push({ id, why, prs });
  }

  done(id, pr = undefined) {
    this.record("item.done", { id, reason: pr ? `merged as acme/shop#${pr}` : "finished" });
  }

  attest(item, verdict, head, { gate = "quality", pr = undefined } = {}) {
    this.record("attest", { item, verdict, head, gate, pr: pr && `acme/shop#${pr}` });
  }

  /** An item that is squashed as one pull request. */
  ship(id, pr, files = { [`src/${id}.ts`]: code(id) }) {
    this.add(id);
    const sha = this.commit(`Add ${id} (#${pr})`, files);
    this.done(id, pr);
    return sha;
  }

  /** A builder of a team with no ledger: its branch is the item. */
  build(gitBranch) {
    this.now += MINUTE;
    const agentId = `a${this.now}`;
    const line = {
      sessionId: "s",
      agentId,
      isSidechain: true,
      gitBranch,
      cwd: this.folder,
      timestamp: new Date(this.now),
    };
    const lines = [
      { ...line, type: "user", message: { role: "user", content: "Build it." } },
      {
        ...line,
        type: "assistant",
        message: { id: agentId, model: "claude-opus-5-5", content: [], usage: { output_tokens: 1 } },
      },
    ];
    writeFiles(join(this.claude, "projects/shop/s/subagents"), {
      [`agent-${agentId}.jsonl`]: lines.map((one) => `${JSON.stringify(one)}\n`).join(""),
      [`agent-${agentId}.meta.json`]: JSON.stringify({ agentType: "builder" }),
    });
  }

  /** Null leaves the repository out. */
  sources(repo = this.folder) {
    if (this.events.length) {
      writeFiles(join(this.workspace, ".wuwei"), {
        "ledger/a.jsonl": ledgerText(this.events),
        "plan.json": JSON.stringify({ items: this.plan }),
      });
    }
    return { claude: this.claude, workspace: this.workspace, repo: repo ?? [] };
  }

  team(repo = this.folder) {
    return teamFrom(this.sources(repo), { db: this.db });
  }

  async items(repo = this.folder) {
    return Object.fromEntries((await this.team(repo)).items.map((item) => [item.id, item]));
  }
}

export const escapesOf = (item) => item.escapes.map(({ status, kind }) => `${status} ${kind}`);

/** `code(name)` with these lines changed. */
export const edited = (name, ...lines) =>
  code(name).replace(/, (\d)\)/g, (whole, line) => (lines.includes(Number(line)) ? ", -1)" : whole));
