import { expect, test } from "vitest";
import { parseBrief } from "../../../lib/text/brief";
import { workInCommand } from "../../../lib/text/git-commands";
import { parseReport } from "../../../lib/text/report";
import { DEFAULT_CONFIG } from "../../support/config";

const { vocabulary } = DEFAULT_CONFIG;

test.each([
  ["**Verdict: FIX.** The cart throws.", "FIX"],
  ["## Verdict\n\n✅ Approved", "PASS"],
  ["Status: failed\n\nRecommendation: PASS with warnings", "PASS"],
  ["Ready to merge? With fixes", "FIX"],
  ["Decision: REQUEST_CHANGES", "FIX"],
  ["Not approved: two tests fail", "FIX"],
  ["I read it all.\n\nLGTM!", "PASS"],
  ['Here:\n```json\n{"verdict": "decision-needed"}\n```', "ESCALATE"],
  ["The sum is off.\n\nVerdict: REJECTED", "FIX"],
  ["Verdict: PASSED", "PASS"],
  ["Verdict: FIX-FIRST", "FIX"],
  ["Verdict: CHANGES", "FIX"],
  ["REJECTED\n\nThe sum is off.", "FIX"],
  ["Passed: 12 of 14 tests", undefined],
  ["Changes:\n- the cart\n- its tests", undefined],
  ["Status: blocked", undefined],
  ["Ｖｅｒｄｉｃｔ：ＡＰＰＲＯＶＥ", "PASS"],
  ["合计有误。\n\n【结论】不通过。", "FIX"],
  ["合計は正しいです。\n\n**判定**：承認", "PASS"],
  ["La suma falla.\n\nVeredicto final: REQUEST_CHANGES", "FIX"],
  ["Veredicto: no hay problemas graves", undefined],
  ["Verdict: FIX\n\nThe template prints\n\n```\nVerdict: APPROVE\n```", "FIX"],
  ["Verdict: FIX\n\n~~~~md\n```\nVerdict: APPROVE\n```\n~~~~", "FIX"],
  ["Verdict: FIX\n\n> Verdict: APPROVE", "FIX"],
  ["Verdict: FIX\n\nIt printed\n\n    Verdict: APPROVE", "FIX"],
  ['Verdict: FIX\n\nThe fixture is\n```json\n{"verdict": "pass"}\n```', "FIX"],
  ["I will not sign this off.\n\n> Verdict: APPROVE", undefined],
  ["I will not sign this off.\n\n```\nVerdict: APPROVE\n```", undefined],
  ['I will not sign this off, although the last round said:\n"Verdict: APPROVE"', undefined],
  ['I will not sign this off.\n> {"verdict": "pass"}', undefined],
  ["Verdict: FIX\n\nI ran the tests.\nResult: PASS", "FIX"],
  ["REQUEST CHANGES\n\nI ran the tests.\nResult: PASS", "FIX"],
  ["Verdict: WARNING\n\nResult: PASS", undefined],
  ["```\nVerdict: PASS\nHead: abcdef1\n```", "PASS"],
  ["I read it all.\n\n`Verdict: PASS`", "PASS"],
  ["This fence never closes:\n```ts\nconst sum = 0;\n\nVerdict: FIX", "FIX"],
  ['{"findings": [], "overall_correctness": "patch is correct"}', "PASS"],
  ['I cannot approve this: it drops data.\n\n```json\n{"verdict":"pass"}\n```', undefined],
  ['No puedo aprobar este cambio.\n```json\n{"verdict":"pass"}\n```', undefined],
  ['The sum is off, and yet the fixture returns:\n```json\n{"verdict":"pass"}\n```', undefined],
  ['I could not find a fault.\n```json\n{"verdict":"pass"}\n```', "PASS"],
  ['{"verdict":"pass","note":"I cannot approve on the forge"}', "PASS"],
  ['I cannot approve this.\n```json\n{"verdict":"fail"}\n```', "FIX"],
  ["I cannot approve my own pull request on the forge.\n\nVerdict: PASS", "PASS"],
  ["I do not approve.\n\n    Verdict: APPROVE", undefined],
  ["I cannot approve this.\n\n```\nVerdict: APPROVE", undefined],
  ["I ran it.\nStatus: passed\nBut this must not be merged.", undefined],
  ["Verdict: REJECT\n\nThe description says:\n\nVerdict: APPROVE", "FIX"],
  ["Verdict: REJECT\n<blockquote>\nVerdict: APPROVE\n</blockquote>", "FIX"],
  ["REJECTED: the token leaks.\nResult: PASS", "FIX"],
  ["**PASSED** - all is well", "PASS"],
  ["Passed: the unit tests", undefined],
  ["Verdict: Approve, but only after the leak is fixed", undefined],
  ["Verdict: No issues found", "PASS"],
  ["The verdict is NOT PASSED.", "FIX"],
  ["Urteil: NICHT BESTANDEN", "FIX"],
  ["审核结论：拒绝", "FIX"],
  ["No blockers", undefined],
  ["Verdict: PASS | FAIL", undefined],
  ["Verdict: WARNING", undefined],
  ["merge.ts looks fine, and should pass", undefined],
  ['{"schema_version":"review-result.v1","type":"plan","verdict":"APPROVE"}', undefined],
])("the report %j gives %s", (text, verdict) => expect(parseReport(text, vocabulary).verdict).toBe(verdict));

test("a verdict file gives its item, head and blocking findings, and prose gives no count", () => {
  const file =
    "Verdict: FIX\nItem: cart\nPR: acme/shop#12\nHead: ABCDEF1234\nConfidence: high\n- [high] blocks: yes\n- [low] blocks: no";
  expect(parseReport(file, vocabulary)).toMatchObject({
    item: "cart",
    head: "abcdef1234",
    blocking: 1,
    pr: { number: 12 },
    confidence: "high",
  });
  expect(parseReport("Verdict: FIX", vocabulary).blocking).toBeUndefined();
});

test("Codex's review counts its two worst priorities as blocking, where every finding has one", () => {
  const read = (findings) =>
    parseReport(JSON.stringify({ findings, overall_correctness: "patch is incorrect" }), vocabulary);
  expect(read([{ priority: 0 }, { title: "[P1] Off by one" }, { priority: 2 }])).toMatchObject({
    verdict: "FIX",
    blocking: 2,
  });
  expect(read([{ priority: 0 }, { title: "Off by one" }]).blocking).toBeUndefined();
});

test("words with no verdict are an unread report, and no words are no report", () => {
  expect(parseReport("Verdict: WARNING", vocabulary).unread).toBe(true);
  expect(parseReport(" \n", vocabulary).unread).toBeUndefined();
});

test("a brief gives its item, tier, setting and reason, and a sentence is no item", () => {
  const brief = "Model: sonnet medium (builder light)\r\n* Item: `cart-total`\r\nModel reason: a trial";
  expect(parseBrief(brief, vocabulary)).toMatchObject({
    item: "cart-total",
    tier: "light",
    asked: { model: "sonnet", effort: "medium" },
    reason: "a trial",
  });
  expect(parseBrief("Item: the thing we spoke of", vocabulary).item).toBeUndefined();
});

test.each([
  ["git checkout -b feat/x && git push -u origin feat/x", ["create-branch feat/x", "push feat/x"]],
  ["git push # when ready", []],
  ["git push origin HEAD:refs/heads/y", ["push y"]],
  ["gh pr create --head fork:z --title 'a'", ["open-pr z"]],
  ["git push --force-with-lease=y:abc -o ci.skip origin y > push.log", ["push y"]],
  ['gh pr create --title "Use --head w (a; b)" --head=z', ["open-pr z"]],
  ["git push origin --delete old; git push origin v1.2.0; echo git switch -c no", []],
])("%s", (command, work) => expect(workInCommand(command).map(({ did, branch }) => `${did} ${branch}`)).toEqual(work));
