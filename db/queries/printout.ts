import { eq } from "drizzle-orm";
import { printouts } from "../schema";
import type { Store } from "../store";

export const printoutOf = (store: Store, key: string): string | undefined =>
  store.select().from(printouts).where(eq(printouts.key, key)).get()?.text;
