import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../db/package-root";
import { homeRoots } from "../ingest/find/sources";
import type { Session } from "../ingest/ingest";
import { UserError } from "../lib/util";
import { CurrentTeam } from "./current-team";
import { provideDashboard } from "./dashboard";
import { whyRefused } from "./guard";
import { listen } from "./listen";
import { Live } from "./live";

async function pageHandler() {
  // Next would load its compiler to read next.config.ts. Its own standalone server hands over the built config this way.
  const { config }: { config: unknown } = JSON.parse(
    readFileSync(join(PACKAGE_ROOT, ".next/required-server-files.json"), "utf8"),
  );
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  const app = (await import("next")).default({ dev: false, dir: PACKAGE_ROOT, quiet: true });
  // Next announces that it has read its config, however quiet it is told to be.
  const { log } = console;
  console.log = () => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return app.getRequestHandler();
}

/** Gives the address once pages answer, and keeps the process alive from then on. */
export async function serve(
  session: Session,
  { port, isDemo = false }: { port?: number; isDemo?: boolean },
): Promise<string> {
  if (!existsSync(join(PACKAGE_ROOT, ".next/BUILD_ID"))) {
    throw new UserError(`The dashboard is not built: run \`npm run build\` in ${PACKAGE_ROOT}.`, 1);
  }
  const { scope } = session;
  const server = createServer();
  const address = await listen(server, port);
  const team = new CurrentTeam(session);
  const live = new Live(session, team);
  provideDashboard({
    team: () => team.get().team,
    decide: (decision) => team.decide(decision),
    live: () => live.state(),
    lookedIn: scope ?? homeRoots(session.config),
    isDemo,
  });
  const pages = pageHandler();
  server.on("request", async (request, response) => {
    const refusal = whyRefused(request);
    if (refusal) response.writeHead(403, { "Content-Type": "text/plain" }).end(refusal);
    else if (request.url === "/live") live.listen(response);
    else await (await pages)(request, response).catch(() => response.destroy());
  });
  await pages;
  return address;
}
