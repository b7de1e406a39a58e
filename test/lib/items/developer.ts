import { code } from "../../ingest/git/repo";
import { folderOf, jsonLines, OPUS, prompt, reply, result, SESSION, sessionFile, tool } from "../../support/claude";
import { teamFrom, writeFiles } from "../../support/seatwise";

/** A person's session in a real repository, on that repository's clock. */
export class Developer {
  lines = [];
  branch = "main";

  constructor(repo, { session = SESSION, model = OPUS, cwd = repo.folder } = {}) {
    Object.assign(this, { repo, session, model, cwd });
  }

  #add(line) {
    this.repo.now += 1000;
    this.lines.push({ ...line, timestamp: new Date(this.repo.now).toISOString(), gitBranch: this.branch });
    return this;
  }

  ask(text = "Go on.") {
    return this.#add(prompt(0, text));
  }

  say(content = "Done.") {
    return this.#add(reply(0, content, { model: this.model }));
  }

  write(path, content) {
    writeFiles(this.repo.folder, { [path]: content });
    return this.say(tool("Write", { file_path: `${this.cwd}/${path}`, content }));
  }

  /** `act` does what the command would, and returns its output. `details` gives the client's own account of it. */
  run(command, act = () => "", details = () => ({})) {
    const call = tool("Bash", { command });
    return this.say(call).#add(result(0, call.id, act(), details()));
  }

  commit(subject, { quiet = false, amend = false } = {}) {
    const flags = [...(quiet ? ["-q"] : []), ...(amend ? ["--amend"] : [])];
    return this.run(`git add -A && git commit ${flags.join(" ")} -m "${subject}"`, () => {
      this.repo.git("add", "-A");
      return this.repo.git("commit", ...flags, "-m", subject);
    });
  }

  /** One turn that writes a file and commits it. */
  does(name, options = {}) {
    return this.ask(`Add ${name}`).write(`src/${name}.ts`, code(name)).commit(`Add ${name}`, options).say();
  }

  switchTo(branch, ...flags) {
    this.repo.git("switch", "-q", ...flags, branch);
    this.branch = branch;
    return this;
  }

  get files() {
    return sessionFile(this.lines, { session: this.session, cwd: this.cwd });
  }
}

/** The same person in Codex, which records a branch only when the session starts. */
export class CodexDeveloper extends Developer {
  #tokens = 0;

  constructor(repo, options = {}) {
    super(repo, { model: "gpt-6.2-sol", ...options });
    this.#log("session_meta", { id: this.session, cwd: this.cwd, source: "cli", git: { branch: "main" } });
  }

  #log(type, payload) {
    this.repo.now += 1000;
    this.lines.push({ timestamp: new Date(this.repo.now).toISOString(), type, payload });
    return this;
  }

  ask(text = "Go on.") {
    const turn = { turn_id: `turn-${this.lines.length}` };
    return this.#log("event_msg", { type: "task_started", ...turn })
      .#log("turn_context", { ...turn, model: this.model, effort: "high" })
      .#log("response_item", { type: "message", role: "user", content: [{ text }] });
  }

  say() {
    const usage = (tokens) => ({ input_tokens: tokens, output_tokens: tokens });
    this.#tokens += 100;
    const info = { total_token_usage: usage(this.#tokens), last_token_usage: usage(100) };
    return this.#log("event_msg", { type: "token_count", info });
  }

  write(path, content) {
    writeFiles(this.repo.folder, { [path]: content });
    const input = `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/^(?=.)/gm, "+")}*** End Patch`;
    return this.#log("response_item", { type: "custom_tool_call", name: "apply_patch", input }).say();
  }

  run(cmd, act = () => "") {
    const call = { call_id: `call_${this.lines.length}` };
    const asked = { type: "function_call", name: "exec_command", arguments: JSON.stringify({ cmd }) };
    return this.#log("response_item", { ...asked, ...call })
      .say()
      .#log("response_item", { type: "function_call_output", ...call, output: act() });
  }

  switchTo(branch, ...flags) {
    return this.run(["git switch -q", ...flags, branch].join(" "), () =>
      this.repo.git("switch", "-q", ...flags, branch),
    );
  }

  get files() {
    return { [`sessions/2026/10/01/rollout-2026-10-01T00-00-00-${this.session}.jsonl`]: jsonLines(this.lines) };
  }
}

export function readWith(repo, ...developers) {
  const folder = (isCodex) =>
    folderOf(...developers.filter((one) => one instanceof CodexDeveloper === isCodex).map((one) => one.files ?? one));
  return teamFrom({ claude: folder(false), codex: folder(true), repo: repo.folder });
}

export const roundsOf = (item) => item.rounds.map(({ kind, evidence }) => `${kind} ${evidence}`);
export const escapesOf = (item) => item.escapes.map(({ status, kind }) => `${status} ${kind}`);

/** `code(name)` with each line changed. */
export const mended = (name, sign = "-") => code(name).replaceAll(", ", `, ${sign}`);

/** Each part of a launch as its item's title, how it was linked and its responses. */
export const partsOf = (team, launch = team.launches[0]) =>
  launch.parts.map((part) => {
    const item = team.items.find(({ id }) => id === part.itemId);
    return [item ? (item.direct ? item.title : item.id) : null, part.linkedBy, part.requests];
  });
