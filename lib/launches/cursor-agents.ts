// Cursor's calls, hooks and transcripts share no id. They are joined by their conversation and their brief.
import { firstOf, groupBy } from "../collections";
import type { Sighting } from "../facts/types";
import { byLogger, isHookEvent } from "./hook-runs";

/** Where one brief was given several times, the nth call, start, stop and transcript are one agent. */
function agentsOfBrief(sightings: Sighting[]): Map<Sighting, string | undefined> {
  const inTime = (via: Sighting["via"]) =>
    sightings.filter((sighting) => sighting.via === via).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const logs = byLogger(sightings.filter(isHookEvent));
  const eventsOf = (kind: string) => logs.map((log) => log.filter(({ hook }) => hook.event === kind));
  const [starts, stops, transcripts] = [eventsOf("start"), eventsOf("stop"), inTime("transcript")];
  const named = new Set(stops.flat().map(({ agent }) => agent));
  const unnamed = [...new Set(transcripts.map(({ agent }) => agent))].filter((agent) => !named.has(agent));

  const agents = new Map<Sighting, string | undefined>();
  const series = [inTime("call"), ...starts, ...stops];
  for (let index = 0; series.some((list) => list[index]); index++) {
    const agent =
      firstOf(stops, (list) => list[index]?.agent) ?? unnamed.shift() ?? firstOf(starts, (list) => list[index]?.callId);
    for (const sighting of series.flatMap((list) => list[index] ?? [])) agents.set(sighting, agent);
  }
  return agents;
}

/**
 * The sightings of Cursor that lack an agent or a folder, each with a completed copy. The agent is the transcript's,
 * else the start's id. The folder is the conversation's, since few of its records show one.
 */
export function completedCursorSightings(sightings: Sighting[]): Map<Sighting, Sighting> {
  const completed = new Map<Sighting, Sighting>();
  const ofCursor = sightings.filter(({ host }) => host === "cursor");
  for (const conversation of groupBy(ofCursor, ({ session }) => session).values()) {
    const cwd = firstOf(conversation, (sighting) => sighting.cwd);
    const briefed = conversation.filter(({ brief, isSession }) => brief?.digest !== undefined && !isSession);
    const agents = new Map(
      [...groupBy(briefed, ({ brief }) => brief?.digest).values()].flatMap((same) => [...agentsOfBrief(same)]),
    );
    for (const sighting of conversation) {
      const agent = sighting.agent ?? agents.get(sighting);
      completed.set(sighting, { ...sighting, agent, cwd: sighting.cwd ?? cwd });
    }
  }
  return completed;
}
