import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { addTokens, noTokens, type Tokens } from "../../lib/model";
import { getOrCreate } from "../../lib/util";

export interface Request {
  body: string;
  /** How many responses this agent has had, this one included. */
  turn: number;
  /** Unique to the response. */
  id: string;
  tokens: Tokens;
}

/** A vendor's API, played from a script. */
export interface Api {
  path: string;
  hasHourCache: boolean;
  agentOf(headers: IncomingHttpHeaders): string;
  events(request: Request, headers: IncomingHttpHeaders): { type: string; [field: string]: unknown }[];
}

export interface Served {
  requests: number;
  tokens: Tokens;
}

/** No two counts are alike, so a response that is missed, doubled or given to another agent shows. */
const tokensFor = (serial: number, hasHourCache: boolean): Tokens => ({
  input: 101 + serial * 13,
  output: 57 + serial * 29,
  cacheRead: 4001 + serial * 211,
  cacheWrite5m: 307 + serial * 17,
  cacheWrite1h: hasHourCache ? 83 + serial * 7 : 0,
});

/** Listens on loopback, and keeps what it served to each agent. */
export async function startMock(api: Api, delay = 500) {
  const served = new Map<string, Served>();
  let serial = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method !== "POST" || request.url?.split("?")[0] !== api.path) return response.writeHead(404).end();
    const agent = getOrCreate(served, api.agentOf(request.headers), () => ({ requests: 0, tokens: noTokens() }));
    const tokens = tokensFor(++serial, api.hasHourCache);
    addTokens(agent.tokens, tokens);
    const id = randomUUID().replaceAll("-", "");
    // No real API answers at once, and a client that exits ends the hooks that are still running in the background.
    await setTimeout(delay);
    response.writeHead(200, { "content-type": "text/event-stream", "request-id": `req_${id}` });
    for (const event of api.events({ body, turn: ++agent.requests, id, tokens }, request.headers)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    return response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, served, server };
}
