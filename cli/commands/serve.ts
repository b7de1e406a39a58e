import { FILTER_KEYS } from "../../lib/model/filter";
import { serve } from "../../server/server";
import { type ReportingOptions, reportingCommand } from "../options";
import { type ServeOptions, withServeOptions } from "../serve-options";
import { openSession } from "../session";

export const serveCommand = withServeOptions(
  reportingCommand("serve", "Open the dashboard, and keep it current (what a bare `seatwise` does)"),
).action(async (options: ReportingOptions & ServeOptions) => {
  const filters = FILTER_KEYS.flatMap((key) => (options[key] ? [[key, options[key]]] : []));
  await serve(await openSession(options), options, { query: new URLSearchParams(filters) });
});
