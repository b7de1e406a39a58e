// Cursor's calls, hooks and transcripts share no id. They are joined by their conversation and their brief.

import { byLogger, isHookEvent } from "../../../lib/derive/launches/hook-runs";
import type { Sighting } from "../../../lib/model";
import { findFirst, groupBy, isPresent, unique } from "../../../lib/util";

const differIn = (sightings: Sighting[], pick: (sighting: Sighting) => unknown) =>
  unique(sightings.map(pick)).length > 1;
const inTime = (sightings: Sighting[], via: Sighting["via"]) =>
  sightings.filter((sighting) => sighting.via === via).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));

/** Where one brief was given several times, the nth call, start and stop of a seat are one agent's. */
function byAgent(sightings: Sighting[]): Sighting[][] {
  const events = byLogger(sightings.filter(isHookEvent)).map((log) => groupBy(log, ({ hook }) => hook.event));
  const series = [inTime(sightings, "call"), ...events.flatMap((log) => [...log.values()])];
  const hasSeats = series.some((list) => differIn(list, ({ type }) => type));
  const places = new Map<Sighting, string>();
  for (const list of series) {
    for (const [seat, ofSeat] of groupBy(list, ({ type }) => (hasSeats ? type : ""))) {
      for (const [index, sighting] of ofSeat.entries()) places.set(sighting, `${index} ${seat}`);
    }
  }
  return [...groupBy(places.keys(), (sighting) => places.get(sighting)).values()];
}

/** Agents of one seat that ran at once on different models may have stopped in any order. */
function isModelUncertain(sightings: Sighting[]): boolean {
  const [log = []] = byLogger(sightings.filter(isHookEvent));
  const isStart = (index: number) => log[index]?.hook.event === "start";
  return log.some((start, index) => {
    const pair = log.slice(index, index + 2);
    const isSameSeat = start.type === pair[1]?.type;
    return isStart(index) && isStart(index + 1) && isSameSeat && differIn(pair, ({ ran }) => JSON.stringify(ran));
  });
}

/** What to change in each call and hook event with this brief. */
function namesAmong(sightings: Sighting[]): [Sighting, Partial<Sighting>][] {
  const agents = byAgent(sightings);
  const named = new Set(agents.flat().map(({ agent }) => agent));
  const transcripts = [...new Map(inTime(sightings, "transcript").map((one) => [one.agent, one])).values()];
  const unnamed = transcripts.filter(({ agent }) => !named.has(agent));
  const open = agents.filter((records) => records.every(({ agent }) => !agent));
  // Times are in whole minutes. Between seats that began in the same one, any choice would be a guess.
  const isInOrder = unique(unnamed.map(({ at }) => at)).length === open.length;
  const openSeats = unique(open.map(([first]) => first?.type));
  const isGuess = unnamed.length > 0 && openSeats.length > 1 && !isInOrder;
  const uncertain = isModelUncertain(sightings) ? { ran: undefined } : {};
  return agents.flatMap((records) => {
    const agent =
      findFirst(records, (one) => one.agent) ??
      (isGuess ? undefined : (unnamed.shift()?.agent ?? findFirst(records, (one) => one.callId)));
    const change = agent ? { agent, ...uncertain } : { brief: undefined };
    return records.map((record): [Sighting, Partial<Sighting>] => [record, change]);
  });
}

/**
 * Each sighting of Cursor, with a completed copy. The agent is the transcript's, else the start's id. The folder is the
 * conversation's, since few of its records show one.
 */
export function completedCursorSightings(sightings: Sighting[]): Map<Sighting, Sighting> {
  const completed = new Map<Sighting, Sighting>();
  for (const conversation of groupBy(sightings, ({ session }) => session).values()) {
    const cwd = findFirst(conversation, (sighting) => sighting.cwd);
    const briefed = conversation.filter(({ brief }) => isPresent(brief?.digest));
    const changes = new Map([...groupBy(briefed, ({ brief }) => brief?.digest).values()].flatMap(namesAmong));
    for (const sighting of conversation) {
      const change = changes.get(sighting);
      completed.set(sighting, {
        ...sighting,
        ...change,
        agent: sighting.agent ?? change?.agent,
        cwd: sighting.cwd ?? cwd,
      });
    }
  }
  return completed;
}
