import { FILTER_KEYS } from "../../lib/model";
import { serve } from "../../server/server";
import { announce, type ServeOptions, withServeOptions } from "../dashboard";
import { type ReportingOptions, reportingCommand } from "../options";
import { openSession } from "../session";

export const serveCommand = withServeOptions(
  reportingCommand("serve", "Open the dashboard, and keep it current (what a bare `seatwise` does)"),
).action(async (options: ReportingOptions & ServeOptions) => {
  const filters = FILTER_KEYS.flatMap((key) => (options[key] ? [[key, options[key]]] : []));
  const address = await serve(await openSession(options), { port: options.port, query: filters });
  await announce("Seatwise", address, options);
});
