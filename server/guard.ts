import type { IncomingMessage } from "node:http";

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
