import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeHistory } from "../../demo/writers/history";
import { answer, stop } from "../ingest/hooks/payloads";
import {
  agentFiles,
  edit,
  folderOf,
  jsonLines,
  minute,
  prompt,
  reply,
  sessionFile,
  shell,
  tool,
} from "../support/claude";
import { seatwise, tempFolder, writeFiles } from "../support/seatwise";
import { SECRETS, secretsIn, secretsUnder } from "./planted";

const briefWith = (text) => `Use ${text} on branch "${text}".\nModel reason: ${text}\nHead: ${text}`;
const reportWith = (text) => `Verdict: PASS\nHead: ${text}\nIt works with ${text}.`;
const branchOf = ({ secret, isBare }, n) => `feat/try${n}${isBare ? `-${secret}` : ""}`;

function transcriptsWith(cwd) {
  const agents = SECRETS.map((one, n) => {
    const [{ text, isBare }, branch] = [one, branchOf(one, n)];
    const commands = shell(2, `git checkout -b ${branch} && git commit -m "Use ${text}" && git push`, text);
    const review = [prompt(4, isBare ? `Item: ${text}` : text), reply(5, reportWith(text))];
    return {
      ...agentFiles(`b${n}`, "builder", [prompt(1, briefWith(text)), commands, edit(2), reply(3, text)], {
        cwd,
        branch,
        description: `Deploy with ${text}`,
      }),
      ...agentFiles(`g${n}`, "reviewer", review, { cwd, description: text }),
    };
  });
  const calls = SECRETS.map(({ text }) => reply(1, tool("Agent", { description: text, prompt: briefWith(text) })));
  // A large file leaves its reader's state in the store.
  const opening = prompt(0, `${SECRETS.map(({ text }) => text).join("\n")}${" ".repeat(2 ** 20)}`);
  return folderOf(sessionFile([opening, ...calls], { cwd }), ...agents);
}

function repositoryWith(folder) {
  const commits = SECRETS.flatMap((one, n) => [
    { at: minute(10 + n), message: `Merge branch '${branchOf(one, n)}'\n`, files: { [`src/${n}.ts`]: "merged();\n" } },
    { at: minute(10 + n), message: `docs: ${one.text}\n\n${one.text}\n`, files: { "README.md": one.text } },
  ]);
  writeHistory(folder, "https://example.test/acme/shop.git", commits);
  return folder;
}

function newHome() {
  const home = tempFolder();
  const env = { HOME: home, XDG_DATA_HOME: join(home, "data") };
  const store = seatwise(["doctor", "--json"], { env }).json().store;
  return { home, env, log: join(store, "../hooks.jsonl") };
}

test("no secret in a prompt, brief, description, report, command, subject or branch is in anything written", () => {
  const [{ home, env, log }, repo] = [newHome(), repositoryWith(tempFolder())];
  for (const [n, { text }] of SECRETS.entries()) {
    const call = answer(`h${n}`, "reviewer", briefWith(text), { status: "completed", content: reportWith(text) });
    call.tool_input.description = text;
    seatwise(["hook"], { env, input: JSON.stringify(call) });
  }
  expect(secretsUnder(home)).toEqual([]);
  const run = (...args) =>
    seatwise([...args, "--claude", claude, "--repo", repo, "--hooks", log], { env, cwd: home }).stdout;
  const claude = transcriptsWith(repo);

  const items = JSON.parse(run("items", "--json"));
  expect(items.map(({ status }) => status)).toEqual(SECRETS.map(() => "merged"));
  const outputs = [
    run("escape", "record", items[0].id, "--reason", `It printed ${SECRETS[2].text}`),
    ...["report", "items", "launches", "audit", "retro", "doctor"].map((name) => run(name, "--json")),
    run("export"),
    run("share", "team.jsonl"),
  ];
  expect(readFileSync(join(home, "team.jsonl"), "utf8")).toContain("Deploy with masked_");
  expect([...secretsIn(outputs.join("\n")), ...secretsUnder(home)]).toEqual([]);
});

test("the log of an older recorder is masked in place, and loses no event", () => {
  const { home, env, log } = newHome();
  const lines = SECRETS.map(({ text, secret, isBare }, n) => ({
    ...stop(`a${n}`, "reviewer", undefined, { description: `Prüfe "${text}"` }),
    seatwise: { report: { verdict: "PASS", item: "cart-1", head: isBare ? secret : undefined } },
  }));
  const launches = () => seatwise(["launches", "--json"], { env }).json();
  writeFiles(join(log, ".."), { "hooks.jsonl": jsonLines(lines.slice(1)).replaceAll(`":"`, `": "`) });
  expect(launches()).toHaveLength(SECRETS.length - 1);
  appendFileSync(log, `${jsonLines(lines.slice(0, 1))}{"description":"cut off after ${SECRETS[2].text}`);
  expect(launches().map(({ item }) => item)).toEqual(SECRETS.map(() => "cart-1"));
  expect(secretsUnder(home)).toEqual([]);
});
