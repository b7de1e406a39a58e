import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../db/package-root";
import { homeRoots } from "../ingest/find/sources";
import type { Session } from "../ingest/ingest";
import { stepToAssign } from "../ingest/trials/installing";
import { codeOf, UserError } from "../lib/util";
import { CurrentTeam } from "./current-team";
import { provideDashboard } from "./dashboard";
import { Live } from "./live";
import { type Addresses, Door } from "./secret";

export const DEFAULT_PORT = 4747;
const ANY_FREE_PORT = 0;

/** On this machine alone. Where the default port is busy, any free one will do. Returns the address. */
export async function listen(server: Server, given: number | undefined, port = given ?? DEFAULT_PORT): Promise<string> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  } catch (error) {
    const isBusy = codeOf(error) === "EADDRINUSE";
    if (isBusy && given === undefined && port !== ANY_FREE_PORT) return listen(server, given, ANY_FREE_PORT);
    const fault = isBusy ? "is in use" : `cannot be opened (${codeOf(error)})`;
    throw new UserError(`Port ${port} ${fault}: name another with --port, or leave that option out.`, 1);
  }
}

const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

/**
 * Why the request is refused, if it is. Any web page can make a browser call this port, and can point its own name at
 * 127.0.0.1. The port is not compared, so that a forwarded one works.
 */
export function whyRefused({ headers, method }: IncomingMessage): string | undefined {
  const { host = "", origin } = headers;
  if (!OWN_HOST.test(host)) return "Seatwise answers only at 127.0.0.1 and localhost.";
  const isRead = method === "GET" || method === "HEAD";
  const isOwnOrigin = origin === undefined ? isRead : origin.toLowerCase() === `http://${host.toLowerCase()}`;
  // A link from elsewhere may open a page. Nothing else may be loaded from another site.
  const isEmbedded =
    /^(?:cross|same)-site$/.test(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return isOwnOrigin && !isEmbedded ? undefined : "Seatwise answers only its own pages.";
}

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

export interface Serving {
  port?: number;
  isDemo?: boolean;
  /** The filters that the first page opens with. */
  query?: string[][];
}

/** Gives the address once pages answer, and keeps the process alive from then on. */
export async function serve(session: Session, { port, isDemo = false, query = [] }: Serving): Promise<Addresses> {
  if (!existsSync(join(PACKAGE_ROOT, ".next/BUILD_ID"))) {
    throw new UserError(`The dashboard is not built: run \`npm run build\` in ${PACKAGE_ROOT}.`, 1);
  }
  const { scope } = session;
  const door = new Door(session.store.$client.name, { isLasting: !isDemo });
  const server = createServer();
  const address = await listen(server, port);
  const team = new CurrentTeam(session);
  const live = new Live(session, team);
  provideDashboard({
    team: () => team.get().team,
    decide: (decision) => team.decide(decision),
    startTrial: (request) => team.startTrial(request),
    stopTrial: (id) => team.stopTrial(id),
    stepToAssign: (trial) => stepToAssign(team.get().team, trial),
    live: () => live.state(),
    lookedIn: scope ?? homeRoots(session.config),
    isDemo,
  });
  const pages = pageHandler();
  server.on("request", async (request, response) => {
    const refusal = whyRefused(request);
    if (refusal) response.writeHead(403, { "Content-Type": "text/plain" }).end(refusal);
    if (refusal || !door.admits(request, response)) return;
    if (request.url === "/live") live.listen(response);
    else await (await pages)(request, response).catch(() => response.destroy());
  });
  await pages;
  return door.addresses(address, query);
}
