import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBrief } from "../../lib/text/brief";
import { withoutSecrets } from "../../lib/text/secrets";
import { labelOf, maskSecrets } from "../../lib/util";
import { DEFAULT_CONFIG } from "../support/config";
import { SECRETS, secretsIn } from "./planted";

test.each(SECRETS)("$shape goes, also where a label's end cuts it", ({ text }) => {
  expect(maskSecrets(`Use ${text} to deploy`)).toMatch(/^Use /);
  for (let lead = 0; lead < 160; lead++) {
    expect(secretsIn(maskSecrets(labelOf(`${"x ".repeat(80).slice(0, lead)} ${text} now`)))).toEqual([]);
  }
});

test.each([
  ["postgres://shop:p/ss@w0rd!x@db/shop", "w0rd"],
  ["https://x7Kq9Zp2Lm4N@example.test/shop", "x7Kq9Z"],
  ["Sign in with Tr0ub4dor&3xQ!9z#Lm2$", "Tr0ub4"],
  ["abc8Q~x7Kq9Zp2.Lm4Nv8Rt~Yw3Bc5_Df6Gh1Jk0", "Lm4Nv8"],
  ["?sv=2026&sig=aB3dE5fG7h%2FI9jK1lM3n%2BO5pQ7rS9t%3D", "I9jK1l"],
  ["login --password hunterhunter", "hunter"],
  ["password: correcthorsebatterystaple", "horse"],
])("%j loses %j", (text, part) => {
  const masked = maskSecrets(text);
  expect(masked).not.toContain(part);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "fix(a11y,i18n,k8s,e2e): add a --password option",
  "feat/SHOP-123-add-OAuth2-login-to-the-checkout",
  "claude/add-coupons-011CUa7XqZ9kPm3Tn8VbRw2s",
  "worktree-agent-a1b2c3d4e5f6a7b8c",
  "dependabot/npm_and_yarn/typescript-eslint/parser-8.46.2",
  "fix(token): refresh it before it ends (#1234)",
  "Reset password: send the mail once",
  "Use key SHOP-1234567 in useCheckoutSessionTokenV2 of src/components/UserProfileCard.tsx",
  "Add migration 20261201093000_add_orders, see https://example.test:8080/a@b",
  "claude-sonnet-4-5-20250929",
  `Wait${"-".repeat(20)}${"z".repeat(40)}`,
  "Corrige l’arrondi 合計を直す",
])("%j stays", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("masking never lengthens a text, and a second time changes nothing", () => {
  const words = [...SECRETS.map(({ text }) => text), "key", "token: ", "password ", "=", "/", " ", '"', "fix", "12"];
  const texts = fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(texts, (text) => {
      const masked = maskSecrets(text);
      expect([masked.length <= text.length, maskSecrets(masked)]).toEqual([true, masked]);
    }),
  );
});

test("a field that nobody has listed is masked, and ids are not", () => {
  const ids = { session: SECRETS[10].secret, callId: `toolu_${SECRETS[11].secret}`, sha: SECRETS[0].secret };
  expect(withoutSecrets(ids)).toBe(ids);
  const later = { notes: [{ said: SECRETS.map(({ text }) => `Try ${text}`) }] };
  expect(secretsIn(JSON.stringify(withoutSecrets(later)))).toEqual([]);
});

test("a key in a brief is not taken for the head under review", () => {
  const headIn = (text) => parseBrief(text, DEFAULT_CONFIG.vocabulary).head;
  expect(headIn(`Run it with API_KEY=${SECRETS[0].secret}.`)).toBeUndefined();
  expect(headIn(`Review ${"ab12".repeat(10)}.`)).toBe("ab12ab12ab");
});
