import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadTeam } from "../../db/queries/team";
import { openShowcase } from "../../demo/open-showcase";
import { writeTeam } from "../../demo/write-team";
import { withTrials } from "../../ingest/trials/trials";
import { findProject, NO_FILTER, sumTokens } from "../../lib/model";
import { escapeKind } from "../../lib/model/fact-schema/fields";
import { runAudit } from "../../lib/reports/audit/audit";
import { makeProposals } from "../../lib/reports/rule/proposals";
import { judgeChanges } from "../../lib/reports/trials/after-change";
import { judgeTrials } from "../../lib/reports/trials/result";
import { DAY } from "../../lib/util";
import { teamFrom, tempFolder, writeFiles } from "../support/seatwise";

const classOf = ({ seat, tier, direction, status }) => `${seat} ${tier} ${direction} ${status}`;

test("a team is read back with the totals that were written, and the planted proposals", async () => {
  const { claude, workspace, repo, totals } = writeTeam({ folder: tempFolder(), textScale: 0 });
  const team = await teamFrom({ claude, workspace, repo });
  const tokens = sumTokens(team.launches, (launch) => launch.tokens);
  expect({ items: team.items.length, launches: team.launches.length, tokens }).toEqual(totals);
  expect(team.sources.flatMap(({ problems }) => problems)).toEqual([]);
  expect(makeProposals(team, NO_FILTER).map(classOf).sort()).toEqual([
    "builder full down blocked",
    "builder light down collecting",
    "builder smart down review",
    "builder standard down ready",
    "sentinel-arch full down no-saving",
    "sentinel-quality light down blocked",
    "sentinel-security standard down ready",
  ]);
});

test("the seed alone decides what is written", () => {
  const ledgerOf = (seed) => {
    const folder = join(writeTeam({ folder: tempFolder(), items: 3, seed }).workspace, ".wuwei/ledger");
    return readFileSync(join(folder, readdirSync(folder)[0]), "utf8");
  };
  expect(ledgerOf(7)).toBe(ledgerOf(7));
  expect(ledgerOf(7)).not.toBe(ledgerOf(8));
});

test("a folder that holds something is refused", () => {
  expect(() => writeTeam({ folder: writeFiles(tempFolder(), { notes: "" }) })).toThrow("not empty");
});

describe("the showcase", async () => {
  const endsAt = Date.UTC(2026, 11, 15, 17);
  const { store, scope, config, trialFile } = await openShowcase(tempFolder(), endsAt);
  const team = withTrials(loadTeam(store, scope, config), trialFile, endsAt);
  const proposals = makeProposals(team, { ...NO_FILTER, project: findProject(team, "shop") });

  test("has merged work on its last day, and nothing after its end", () => {
    expect(team.latestAt).toBe(endsAt);
    expect(team.items.filter(({ merge }) => merge?.at > endsAt - DAY / 24).length).toBe(4);
    expect(team.projects.flatMap(({ histories }) => histories[0].commits).filter(({ at }) => at > endsAt)).toEqual([]);
  });

  test("has every status of a proposal, and a step up", () => {
    expect(proposals.map(classOf).sort()).toEqual([
      "builder full down blocked",
      "builder full down collecting",
      "builder light up ready",
      "builder smart down review",
      "builder standard down ready",
      "sentinel-arch full down no-saving",
      "sentinel-quality light down blocked",
      "sentinel-quality smart down unmeasured",
      "sentinel-security full down collecting",
      "sentinel-security standard down ready",
    ]);
  });

  test("has a solo developer's project beside the team's, with a candidate for its sessions", () => {
    const solo = team.projects.find(({ id }) => id === "acme/recipes");
    expect(team.projects.length).toBe(3);
    expect(team.items.filter(({ project }) => project === solo).length).toBe(16);
    expect(makeProposals(team, { ...NO_FILTER, project: solo }).map(classOf)).toEqual(["session null down collecting"]);
  });

  test("has a young and a mature step down, and one that waits for a single ruling", () => {
    const ready = proposals.filter(({ status, direction }) => status === "ready" && direction === "down");
    expect(ready.map(({ youngUntil }) => youngUntil !== null).sort()).toEqual([false, true]);
    const { liveEscapes } = proposals.find(({ status }) => status === "review");
    expect(liveEscapes.map(({ escape: { kind } }) => kind)).toEqual(["same-lines"]);
  });

  test("has a running trial and one that its merges have finished, each launch on its arm's setting", () => {
    const results = judgeTrials(team, NO_FILTER);
    expect(results).toMatchObject([
      { trial: { stopped: null }, verdict: "unclear" },
      { trial: { stopped: { because: "each arm had 10 merged items" } }, verdict: "cheaper" },
    ]);
    expect(results.flatMap(({ arms }) => [...arms.table.strays, ...arms.lower.strays])).toEqual([]);
    expect(runAudit(team, { ...NO_FILTER, project: results[0].project }).groups).toEqual([]);
  });

  test("shows every kind of escape", () => {
    const kinds = team.items.flatMap(({ escapes }) => escapes.map(({ kind }) => kind));
    expect(new Set(kinds)).toEqual(new Set(escapeKind.options));
  });

  test("has one changed row and a handful of findings", () => {
    expect(judgeChanges(team, NO_FILTER).length).toBe(1);
    const { groups } = runAudit(team, NO_FILTER);
    expect(groups.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["asked-not-ran", "unexplained-departure", "floor"]),
    );
    expect(groups.length).toBeLessThanOrEqual(8);
  });
});
