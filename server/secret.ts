// Every account on a machine can reach the dashboard's port. Only its owner can read its secret.

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";

const PARAMETER = "secret";
const SECRET = /^[0-9a-f]{32}$/;
/** The longest that browsers allow. Each visit to the printed address starts it anew. */
const COOKIE_SECONDS = 400 * 86_400;
const HOW_TO_ENTER = "This dashboard is its owner's: open the whole address that Seatwise printed when it started.";

const newSecret = () => randomBytes(16).toString("hex");
const digestOf = (text: string) => createHash("sha256").update(text).digest();
const isSame = (given: string | null | undefined, secret: string) =>
  timingSafeEqual(digestOf(given ?? ""), digestOf(secret));

/** Kept beside the store, so that it outlives a restart. One that another account could read or write is replaced. */
function secretOf(store: string): string {
  const path = `${store}.secret`;
  const stats = statSync(path, { throwIfNoEntry: false });
  const isPrivate = stats && (!process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0));
  const known = isPrivate ? readFileSync(path, "utf8").trim() : "";
  if (SECRET.test(known)) return known;
  const secret = newSecret();
  rmSync(path, { force: true });
  writeFileSync(path, secret, { mode: 0o600, flag: "wx" });
  return secret;
}

export interface Addresses {
  printed: string;
  opened: string;
}

export class Door {
  readonly #secret: string;
  readonly #cookie: string;
  readonly #lifetime: string;
  /** A browser's command line is public, so the address that opens one works only once. */
  #ticket: string | undefined = newSecret();

  constructor(store: string, { isLasting }: { isLasting: boolean }) {
    this.#secret = secretOf(store);
    // Cookies know no ports, so each store's has a name of its own.
    this.#cookie = `seatwise-${digestOf(this.#secret).toString("hex", 0, 4)}`;
    this.#lifetime = isLasting ? `; Max-Age=${COOKIE_SECONDS}` : "";
  }

  addresses(origin: string, query: string[][]): Addresses {
    const withKey = (key = "") => `${origin}/?${new URLSearchParams([...query, [PARAMETER, key]])}`;
    return { printed: withKey(this.#secret), opened: withKey(this.#ticket) };
  }

  /** Whether the request may go on. If not, it has been answered. */
  admits({ url = "/", method, headers }: IncomingMessage, response: ServerResponse): boolean {
    const cookies = (headers.cookie ?? "").split(";").map((cookie) => cookie.trim());
    const entry = `${this.#cookie}=${this.#secret}`;
    const hasCookie = cookies.some((cookie) => isSame(cookie, entry));
    const address = `http://${headers.host}${url}`;
    const target = method === "GET" && url.startsWith("/") && URL.canParse(address) ? new URL(address) : undefined;
    const key = target?.searchParams.get(PARAMETER);
    if (target && key && (this.#opens(key) || hasCookie)) {
      // The secret leaves the address bar, and so stays out of bookmarks and screenshots.
      target.searchParams.delete(PARAMETER);
      const cookie = `${entry}; Path=/; HttpOnly; SameSite=Lax${this.#lifetime}`;
      response.writeHead(303, { Location: target.href, "Set-Cookie": cookie, "Cache-Control": "no-store" }).end();
      return false;
    }
    if (!hasCookie) response.writeHead(403, { "Content-Type": "text/plain" }).end(HOW_TO_ENTER);
    return hasCookie;
  }

  #opens(key: string): boolean {
    const isTicket = this.#ticket !== undefined && isSame(key, this.#ticket);
    if (isTicket) this.#ticket = undefined;
    return isTicket || isSame(key, this.#secret);
  }
}
