"use server";
import { refresh } from "next/cache";
import { z } from "zod";
import { isUserError } from "../../lib/util";
import { dashboard } from "../../server/dashboard";

const text = z.string().max(1000);

const request = z.union([
  z.object({ stop: text }),
  z.object({
    project: text,
    seat: text,
    tier: text.optional(),
    host: text,
    to: text,
    untilClear: z.stringbool().optional(),
  }),
]);

/** Starts or stops a trial, and returns why not. The server lets it through only with the secret, from its own origin. */
export async function changeTrial(fields: Record<string, unknown>): Promise<string | null> {
  const { data } = request.safeParse(fields);
  if (!data) return "A field is missing or too long.";
  try {
    if ("stop" in data) dashboard().stopTrial(data.stop);
    else dashboard().startTrial(data);
  } catch (error) {
    if (isUserError(error)) return error.message;
    throw error;
  }
  refresh();
  return null;
}
