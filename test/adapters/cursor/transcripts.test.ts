import { expect, test } from "vitest";
import { projectFolderOf, timeIn } from "../../../adapters/hosts/cursor/transcript";
import { cursorEvent, SESSION } from "../../ingest/hooks/payloads";
import { expectSameWhereverCut, expectSoundWithOddFields, launchOf, teamWith } from "../../ingest/hosts";
import { jsonLines } from "../../support/claude";

const [ONE, TWO] = [1, 2].map((digit) => `c40a9f17-0000-4000-8000-00000000000${digit}`);
const FOLDER = `projects/work-shop/agent-transcripts/${SESSION}`;
const BRIEF = "Item: SHOP-5\nReview the naïve list.";

const message = (role, ...content) => ({ role, message: { content } });
const text = (words) => ({ type: "text", text: words });
const tool = (name, input) => ({ type: "tool_use", name, input });
const query = (minute, words) =>
  message(
    "user",
    text(`<timestamp>Monday, Dec 14, 2026, 9:0${minute} AM (UTC+2)</timestamp>\n<user_query>\n${words}\n</user_query>`),
  );

const session = (...seats) => ({
  [`${FOLDER}/${SESSION}.jsonl`]: jsonLines([
    query(0, "Have it reviewed."),
    ...seats.map((seat) => message("assistant", tool("Task", { prompt: BRIEF, subagent_type: seat, model: "fast" }))),
  ]),
});
const pathOf = (agent) => `${FOLDER}/subagents/${agent}.jsonl`;
const agent = (id, minute, verdict, ...more) => ({
  [pathOf(id)]: jsonLines([
    query(minute, BRIEF),
    message("assistant", text("Verdict: ESCALATE"), tool("Read", { path: "/work/shop/src/list.ts" })),
    message("assistant", text(`Verdict: ${verdict}`)),
    { type: "turn_ended", status: "success" },
    ...more,
  ]),
});

const start = (id, model, fields = {}) =>
  cursorEvent("subagentStart", BRIEF, { subagent_id: id, subagent_model: model, ...fields });
const stop = (id, fields = {}) =>
  cursorEvent("subagentStop", BRIEF, { agent_transcript_path: id && `/${pathOf(id)}`, ...fields });
const log = (...events) => ({ "hooks.jsonl": jsonLines(events) });
const agentsOf = (team) =>
  team.launches
    .filter(({ seat }) => seat !== "session")
    .map(({ agentId, seat, model, effort }) => [agentId, seat, model, effort])
    .sort();

const RESUMED = agent(ONE, 1, "FIX", query(5, "Again."), message("assistant", text("Verdict: PASS")));

test("a transcript gives the seat, the runs and the verdicts, and nothing of tokens or settings", async () => {
  const team = await teamWith({ cursor: { ...session("reviewer"), ...RESUMED } });
  const launch = launchOf(team, ONE);
  expect(launch).toMatchObject({
    host: { name: "cursor" },
    seat: "reviewer",
    model: null,
    tokens: null,
    at: Date.UTC(2026, 11, 14, 7, 1),
  });
  expect(launch.runs.map(({ report }) => report.verdict)).toEqual(["FIX", "PASS"]);
  expect(team.projects.map(({ name }) => name)).toEqual(["shop"]);
});

test("one brief given twice in turn is two agents, each with its own model", async () => {
  const cursor = { ...session("reviewer", "reviewer"), ...agent(TWO, 1, "FIX"), ...agent(ONE, 4, "PASS") };
  const hooks = log(
    start("c1", "claude-opus-4-8-thinking-xhigh"),
    stop(null),
    start("c2", "gpt-5.5[effort=low]"),
    stop(ONE),
  );
  expect(agentsOf(await teamWith({ cursor, hooks }))).toEqual([
    [ONE, "reviewer", "gpt-5.5", "low"],
    [TWO, "reviewer", "claude-opus-4-8", "xhigh"],
  ]);
});

test("seats that got one brief in the same minute are unknown, until their stops tell them apart", async () => {
  const cursor = { ...session("reviewer", "auditor"), ...agent(ONE, 1, "FIX"), ...agent(TWO, 1, "PASS") };
  expect(agentsOf(await teamWith({ cursor })).map(([, seat]) => seat)).toEqual(["unknown", "unknown"]);
  const auditor = { subagent_type: "auditor" };
  const hooks = log(start("c1", "gpt-5.5"), start("c2", "gpt-5.4", auditor), stop(ONE, auditor), stop(TWO));
  expect(agentsOf(await teamWith({ cursor, hooks }))).toEqual([
    [ONE, "auditor", "gpt-5.4", null],
    [TWO, "reviewer", "gpt-5.5", null],
  ]);
});

test("agents of one seat that ran one brief at once on two models have no known model", async () => {
  const hooks = log(start("c1", "gpt-5.5"), start("c2", "gpt-5.4"), stop(TWO), stop(ONE));
  expect(agentsOf(await teamWith({ hooks })).map(([, , model]) => model)).toEqual([null, null]);
});

test("with no transcript a launch takes its start's id, and never the conversation's model", async () => {
  const team = await teamWith({ hooks: log(start("c1", "inherit"), stop(null, { summary: "Verdict: FIX" })) });
  expect(team.launches).toMatchObject([{ agentId: "c1", model: null, runCount: 1, itemId: "SHOP-5" }]);
  expect(team.items).toMatchObject([{ id: "SHOP-5", fixRounds: 1 }]);
});

test("the facts are the same wherever a transcript is cut", () =>
  expectSameWhereverCut("cursor", RESUMED, pathOf(ONE)));

test.each([
  ["12:05 AM (UTC)", "2026-12-14T00:05Z"],
  ["12:05\u202fPM (UTC-8)", "2026-12-14T20:05Z"],
  ["17:30 (UTC+5:30)", "2026-12-14T12:00Z"],
])("the time %s is %s", (clock, time) => {
  expect(timeIn(`<timestamp>Monday, December 14, 2026, ${clock}</timestamp>`)).toBe(Date.parse(time));
});

test.each([
  ["/work/my.shop/src/a.ts", "work-my-shop", "/work/my.shop"],
  ["C:\\Work\\shop\\a.ts", "c-Work-shop", "C:\\Work\\shop"],
  ["/work/shop-old/a.ts", "work-shop", undefined],
  ["work/shop/a.ts", "work-shop", undefined],
])("the path %s in the project %s shows the folder %s", (path, project, folder) => {
  expect(projectFolderOf(path, project)).toBe(folder);
});

test("a field of another type is no error", () => expectSoundWithOddFields("cursor", RESUMED, pathOf(ONE)));
