import { code } from "../../ingest/git/repo";
import { folderOf, OPUS, prompt, reply, result, SESSION, sessionFile, tool } from "../../support/claude";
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

  /** `act` does what the command would, and returns its output. */
  run(command, act = () => "") {
    const call = tool("Bash", { command });
    return this.say(call).#add(result(0, call.id, act()));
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

export const readWith = (repo, ...developers) =>
  teamFrom({ claude: folderOf(...developers.map((one) => one.files ?? one)), repo: repo.folder });

/** Each part of a launch as its item's title, how it was linked and its responses. */
export const partsOf = (team, launch = team.launches[0]) =>
  launch.parts.map((part) => {
    const item = team.items.find(({ id }) => id === part.itemId);
    return [item ? (item.direct ? item.title : item.id) : null, part.linkedBy, part.requests];
  });
