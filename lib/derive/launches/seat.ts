import type { JoinedLaunch } from "./join";

const OVERHEAD_ID = /^(?:acompact|aprompt_suggestion|aside_question)-/;

/** Warm-ups, side questions and compactions. The oldest warm-ups are one text response that no call started. */
export function isOverhead({ agent, isSession, sightings }: JoinedLaunch): boolean {
  if (isSession) return false;
  if (OVERHEAD_ID.test(agent) || sightings.some(({ fact }) => fact.brief?.warmup || fact.type === "overhead"))
    return true;
  const isBare = sightings[0]?.fact.bare === true && !sightings[0].fact.type;
  return isBare && sightings.every(({ fact }) => fact.via === "transcript" || fact.via === "hook");
}

export const seatOfType = (type: string | null | undefined): string =>
  type?.slice(type.lastIndexOf(":") + 1) || "unknown";

export function nameSeat(launch: JoinedLaunch, type: string | null): string {
  if (launch.isSession && !type) return "session";
  if (isOverhead(launch)) return "overhead";
  return seatOfType(type);
}
