import { describe, expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { checkHealth } from "../../../lib/reports/health";
import { itemJson } from "../../../lib/reports/outcomes/json";
import { suggestTrials } from "../../../lib/reports/trials/trials";
import { expectSameWhereverCut, teamWith } from "../../ingest/hosts";
import {
  agentFiles,
  briefly,
  jsonLines,
  launchNamed,
  OTHER_SESSION,
  prompt,
  reply,
  result,
  SESSION,
  sessionFile,
  teamOf,
  tool,
} from "../../support/claude";

const BRIEF = "Item: SHOP-1\nReview the note.";
const message = (at, text, from = "team-lead") =>
  prompt(at, `<teammate-message teammate_id="${from}" summary="a > b">\n${text}\n</teammate-message>`);
const send = (at, text, to = "team-lead") => reply(at, tool("SendMessage", { to, message: text }));
const SPAWNED = { status: "teammate_spawned", name: "birch", team_name: "shop" };

function spawn(at, type = "reviewer") {
  const call = tool("Agent", { name: "birch", subagent_type: type, prompt: BRIEF });
  return [reply(at, call), result(at, call.id, "Started.", SPAWNED)];
}

const lead = sessionFile([prompt(0, "Go."), spawn(1)]);
const META = { name: "birch", teamName: "shop", taskKind: "in_process_teammate", customAgentType: "reviewer" };
const inProcess = (lines) => agentFiles("abirch-1", "birch", [message(2, BRIEF), ...lines], META);
const inPane = (lines, session = OTHER_SESSION) =>
  sessionFile(
    lines.map((line) => ({ ...line, teamName: "shop", agentName: "birch" })),
    { session },
  );
const verdictsOf = (team) => team.items[0].verdicts.map(({ verdict }) => verdict);

describe("a teammate", () => {
  const reviews = inProcess([
    send(3, "Verdict: FIX"),
    send(4, "Yes, that file.", "ash"),
    reply(5, "I have sent my report."),
    message(6, "Look again.", "ash"),
    reply(7, "Verdict: PASS"),
    message(8, '{"type":"shutdown_request"}'),
    reply(9, "Goodbye."),
  ]);

  test("has its agent type as its seat, a run for each message, and the reports that it sent", async () => {
    const team = await teamOf(lead, reviews);
    expect(team.launches).toMatchObject([{ seat: "session" }, { seat: "reviewer", runCount: 2, itemId: "SHOP-1" }]);
    expect(verdictsOf(team)).toEqual(["FIX", "PASS"]);
  });

  test("is read the same wherever its file is cut", () =>
    expectSameWhereverCut("claude", reviews, Object.keys(reviews)[0]));

  test("with a transcript of its own is no session, and a name that is given again is another launch", async () => {
    const team = await teamOf(
      sessionFile([prompt(0, "Go."), spawn(1), spawn(5, "builder")]),
      inPane([message(2, BRIEF), reply(3, "Verdict: FIX")]),
      inPane([message(5.1, BRIEF), reply(7, "Done.")], OTHER_SESSION.replace(/2$/, "3")),
    );
    expect(team.launches.map(({ seat, isSession, parent }) => [seat, isSession, parent?.agentId])).toEqual([
      ["session", true, undefined],
      ["reviewer", false, SESSION],
      ["builder", false, SESSION],
    ]);
    expect(verdictsOf(team)).toEqual(["FIX"]);
  });

  test("whose transcript is gone is a launch with unmeasured tokens", async () => {
    expect((await teamOf(lead)).launches[1]).toMatchObject({ seat: "reviewer", tokens: null });
  });

  test("that only hooks saw has its call's seat, and the verdict that it sent", async () => {
    const own = { session_id: SESSION, agent_id: "abirch-1", agent_type: "birch" };
    const used = (name, input) => ({ hook_event_name: "PostToolUse", tool_name: name, tool_input: input });
    const events = [
      { ...own, hook_event_name: "SubagentStart" },
      {
        session_id: SESSION,
        ...used("Agent", { prompt: BRIEF }),
        tool_response: { ...SPAWNED, agentId: "abirch-1", agent_type: "reviewer" },
      },
      { ...own, ...used("SendMessage", { to: "team-lead", message: "Verdict: FIX" }) },
      { ...own, hook_event_name: "SubagentStop", last_assistant_message: "Sent." },
    ];
    const team = await teamWith({ hooks: { "log.jsonl": jsonLines(events) } });
    expect(team.launches).toMatchObject([{ seat: "reviewer", runCount: 1 }]);
    expect(verdictsOf(team)).toEqual(["FIX"]);
  });
});

test("a session that was started as an agent has that seat, and gives its verdicts", async () => {
  const team = await teamOf(
    sessionFile(
      [
        { type: "agent-setting", agentSetting: "shop:reviewer" },
        [prompt(0, BRIEF), reply(1, "Verdict: FIX")],
        [prompt(2, "Is it the sum?"), reply(3, "Yes, the sum.")],
        [prompt(4, "Look again."), reply(5, "Verdict: PASS")],
      ].flat(),
    ),
  );
  expect(launchNamed(team, SESSION)).toMatchObject({ seat: "reviewer", isSession: true, role: "gate" });
  expect(verdictsOf(team)).toEqual(["FIX", "PASS"]);
});

test("an agent that runs only as a session is tried by its command, since no call launches it", async () => {
  const team = await teamOf(
    sessionFile([{ type: "agent-setting", agentSetting: "shop:builder" }, prompt(0, BRIEF), reply(1, "Done.")]),
  );
  expect(suggestTrials(team, NO_FILTER)[0]?.lines).toMatchObject([
    { text: "claude --agent shop:builder --model claude-opus-5-5 --effort medium" },
  ]);
});

test("a gate's report with no verdict shows as unread, and a builder's does not", async () => {
  const team = await teamOf(
    briefly("a1", "builder", 0, BRIEF, "Done."),
    briefly("a2", "reviewer", 2, BRIEF, "I have my doubts."),
    briefly("a3", "reviewer", 4, BRIEF, "LGTM"),
  );
  expect(itemJson(team.items[0]).unreadReports).toBe(1);
  expect(checkHealth(team).coverage.find(({ key }) => key === "unread")).toMatchObject({ count: 1, of: 2 });
});
