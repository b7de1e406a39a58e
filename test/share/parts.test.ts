import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Random } from "../../demo/story/random";
import { setting } from "../../demo/story/story";
import { DAY } from "../../lib/util";
import { SOLO_SPAN, soloDeveloper } from "../support/solo";
import { Machine, NOW } from "./support";

/** Two sessions that each go on for days, a turn every eight hours. */
function inventWork(seed) {
  const random = new Random(seed);
  const turnsOf = (session) =>
    Array.from({ length: 9 }, (_, index) => {
      const isFix = index > 0 && random.chance(0.2);
      return {
        subject: `${isFix ? "Fix" : "Add"} piece ${session} ${index}`,
        path: `src/piece${session}${isFix ? index - 1 : index}.ts`,
        lines: random.int(5, 40),
        commit: random.pick(["printed", "quiet", "by-hand"]),
        isReviewed: random.chance(0.2),
        switchesTo: setting(random.pick(["opus", "sonnet"]), "high"),
      };
    });
  const sessions = [0, 1].map((session) => ({
    during: session * 0.03 + 0.001,
    setting: setting("opus", "high"),
    turns: turnsOf(session),
    pause: DAY / 3,
    endsInTalk: random.chance(0.5),
  }));
  return { random, sources: soloDeveloper(sessions, seed).sources };
}

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
const DAYS = [0, 1, 2, 3, 4].map((index) => dayOf(SOLO_SPAN.startsAt + index * DAY));
const on = (day) => ({ since: day, until: day });
const isActiveOn = (day) => (item) =>
  [item, ...item.parts].some(({ at }) => dayOf(at) === day) ||
  item.parts.some(({ usage }) => usage.some(({ at }) => dayOf(at) === day));

const partFigures = ({ key, itemId, linkedBy, role, model, at, end, tokens }) => ({
  key,
  itemId,
  linkedBy,
  role,
  model,
  at,
  end,
  tokens,
});
const figures = (items) =>
  items.map(({ id, title, status, at, fixRounds, rounds, merge, parts }) => ({
    ...{ id, title, status, at, fixRounds, lines: merge?.linesAdded },
    rounds: rounds.map((round) => [round.evidence, round.at]),
    parts: parts.map(partFigures),
  }));
const hashesOf = (items) =>
  items.flatMap(({ parts }) => parts).flatMap(({ work }) => work.flatMap(({ lines = [] }) => lines));

function importing(...shares) {
  const machine = new Machine();
  for (const share of shares) machine.import(share);
  return machine;
}

describe.each([1, 2, 3])("sessions that do many items, seed %i", (seed) => {
  test("a day's share holds that day's items whole and no other, and all days join to the whole in any order", async () => {
    const { random, sources } = inventWork(seed);
    const machine = await Machine.reading(sources);
    const { items, parts } = machine.team;
    const shares = DAYS.map((day) => machine.share(on(day), NOW + random.int(0, 2)));
    for (const [index, day] of DAYS.entries()) {
      expect(figures(importing(shares[index]).team.items)).toEqual(figures(items.filter(isActiveOn(day))));
    }
    for (const order of [shares, random.shuffle(shares)]) {
      const pooled = importing(...order);
      expect(figures(pooled.team.items)).toEqual(figures(items));
      expect(pooled.team.parts.map(partFigures)).toEqual(parts.map(partFigures));
      expect(pooled.import(order[1]).sources).toBe(0);
    }
  });

  test("forgetting days takes their items and line hashes for good, and changes no other item", async () => {
    const { random, sources } = inventWork(seed);
    const machine = await Machine.reading(sources);
    const [{ items }, backup] = [machine.team, machine.share()];
    let staying = items;
    for (const day of random.shuffle(DAYS.slice(0, 4)).slice(0, 2)) {
      staying = staying.filter((item) => !isActiveOn(day)(item));
      machine.forget(on(day));
      expect(figures(machine.team.items)).toEqual(figures(staying));
    }
    const after = machine.team.parts.map(partFigures);
    for (const name of readdirSync(sources.claude, { recursive: true })) utimesSync(join(sources.claude, name), 1, 1);
    expect(await machine.read(sources)).toBeGreaterThan(0);
    machine.import(backup.replaceAll(machine.team.machine, "teammate"));
    expect(figures(machine.team.items)).toEqual(figures(staying));
    expect(machine.team.parts.map(partFigures)).toEqual(after);
    const [bytes, gone] = [machine.bytes(), hashesOf(items.filter((item) => !staying.includes(item)))];
    expect(gone.length).toBeGreaterThan(0);
    expect(gone.filter((hash) => hash > 1e7 && bytes.includes(String(hash)))).toEqual([]);
  });
});
