// Invented secrets of common shapes. They are put together here, so that no scanner takes this file for a leak.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const noise = (seed, encoding) => createHash("sha512").update(seed).digest(encoding);
const letters = (seed, length) => noise(seed, "base64url").replace(/[-_]/g, "").slice(0, length);
const hex = (seed, length) => noise(seed, "hex").slice(0, length);

/** Each with the words that stand before and after it, where only they show what it is. */
export const SECRETS = [
  { shape: "40 hex digits", secret: hex("a", 40) },
  { shape: "32 hex digits", secret: hex("b", 32) },
  { shape: "a GitHub token", secret: `ghp_${letters("c", 36)}` },
  { shape: "an Anthropic key", secret: `sk-ant-api03-${noise("d", "base64url").slice(0, 80)}` },
  { shape: "an AWS key id", secret: `AKIA${letters("e", 16).toUpperCase()}` },
  { shape: "an AWS secret", secret: `${letters("f", 13)}/${letters("g", 7)}/${letters("h", 18)}` },
  { shape: "a Slack token", secret: `xoxb-1234567890123-9876543210987-${letters("i", 24)}` },
  { shape: "a Stripe key", secret: `sk_live_${letters("j", 24)}` },
  { shape: "a Google key", secret: `AIza${letters("k", 35)}` },
  { shape: "a web token", secret: `eyJ${letters("l", 17)}.eyJ${letters("m", 24)}.${letters("n", 43)}` },
  { shape: "a UUID", secret: [8, 4, 4, 4, 12].map((length, part) => hex(`o${part}`, length)).join("-") },
  { shape: "a key of no known kind", secret: letters("p", 32) },
  { shape: "a private key", secret: letters("q", 64), before: `-----BEGIN ${"PRIVATE"} KEY----- ` },
  { shape: "a password in an address", secret: "plum-otter", before: "postgres://shop:", after: "@db/shop" },
  { shape: "an assigned password", secret: "walnutgrove", before: "DB_PASSWORD=" },
  { shape: "a password in a sentence", secret: "Tulip4ever!", before: "the password is " },
  { shape: "a password in an option", secret: "mossy.brook", before: "curl -u shop:" },
].map(({ before = "", after = "", ...one }) => ({ ...one, text: before + one.secret + after, isBare: !before }));

const TELLING_LENGTH = 14;

/** The shapes of which the text holds a telling piece, in any case. */
export function secretsIn(text) {
  const lower = text.toLowerCase();
  const piecesOf = (secret) =>
    Array.from({ length: Math.max(1, secret.length - TELLING_LENGTH + 1) }, (_, at) =>
      secret.slice(at, at + TELLING_LENGTH).toLowerCase(),
    );
  return SECRETS.filter(({ secret }) => piecesOf(secret).some((piece) => lower.includes(piece))).map(
    ({ shape }) => shape,
  );
}

/** By each file that holds any. */
export const secretsUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) =>
      secretsIn(readFileSync(join(parentPath, name), "latin1")).map((shape) => `${name}: ${shape}`),
    );
