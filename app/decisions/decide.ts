"use server";
import { refresh } from "next/cache";
import { z } from "zod";
import { itemStatus } from "../../lib/model/fact-schema/fields";
import { makeCorrection, makeRuling } from "../../lib/reports/decisions";
import { isUserError } from "../../lib/util";
import { dashboard } from "../../server/dashboard";

const text = z.string().max(1000);
const onItem = { project: text, item: text, reason: text };
/** A part's first and last time, or "all". */
const part = z
  .string()
  .regex(/^(?:all|\d{1,13}-[0-3]?\d{1,12})$/)
  .transform((value) => {
    const [from = 0, to] = value.split("-").map(Number);
    return to === undefined ? undefined : { from, to };
  });

const request = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("ruling"),
    action: z.enum(["confirm", "dismiss", "record", "undo"]),
    escape: text.optional(),
    causedFix: text.optional(),
    ...onItem,
  }),
  z.object({ kind: z.literal("link"), launch: text, part: part.optional(), item: text, reason: text }),
  z.object({ kind: z.literal("undo-link"), launch: text, correction: z.coerce.number(), reason: text }),
  z.object({ kind: z.literal("tier"), tier: text, ...onItem }),
  z.object({ kind: z.literal("status"), status: itemStatus.or(z.literal("")), ...onItem }),
]);

export interface Outcome {
  isSaved: boolean;
  message: string;
}

/** The dashboard's only write. The server lets it through only with the secret, from its own origin. */
export async function decide(_previous: Outcome | null, form: FormData): Promise<Outcome> {
  const { data } = request.safeParse(Object.fromEntries(form));
  if (!data) return { isSaved: false, message: "A field is missing or too long." };
  try {
    const team = dashboard().team();
    dashboard().decide(
      data.kind === "ruling" ? makeRuling(team, data, Date.now()) : makeCorrection(team, data, Date.now()),
    );
  } catch (error) {
    if (isUserError(error)) return { isSaved: false, message: error.message };
    throw error;
  }
  refresh();
  return { isSaved: true, message: "Saved." };
}
