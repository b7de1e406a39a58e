import { SOLO_SESSIONS } from "../../demo/story/solo";
import { writeSolo } from "../../demo/write-solo";
import { tempFolder } from "./seatwise";

export const SOLO_SPAN = { startsAt: Date.UTC(2026, 10, 1), endsAt: Date.UTC(2026, 11, 13) };

export function soloDeveloper(sessions = SOLO_SESSIONS, seed = undefined) {
  const { transcripts, ...sources } = writeSolo(tempFolder(), SOLO_SPAN, sessions, seed);
  return { sources, transcripts };
}
