import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, UserError } from "../lib/util";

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
