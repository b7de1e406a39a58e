import { expect, test } from "vitest";
import { agentFile, Shop } from "../../support/shop";

const DEPARTURE = "unexplained-departure";
const REASON = { brief: "Model reason: a trial" };

test("off the row with no reason departs; a reason or a condition does not", async () => {
  const shop = new Shop()
    .launch("on-row", "wuwei:builder", "opus medium")
    .launch("risky-paths", "wuwei:builder", "opus high")
    .launch("diversity", "wuwei:sentinel-quality", "opus high")
    .launch("explained", "wuwei:builder", "sonnet low", REASON)
    .launch("above", "wuwei:builder", "opus xhigh")
    .launch("below", "wuwei:builder", "sonnet high")
    .launch("inherited", "wuwei:shepherd", "opus medium", { call: null });
  const findings = await shop.findings(DEPARTURE);
  expect(findings.toSorted((a, b) => a.on.localeCompare(b.on))).toEqual([
    {
      on: "above",
      cause: expect.stringMatching(/higher/),
      detail: "opus-5-5 xhigh, where builder standard is opus medium.",
    },
    {
      on: "below",
      cause: expect.stringMatching(/lower/),
      detail: "sonnet-5-5 high, where builder standard is opus medium.",
    },
    { on: "inherited", cause: expect.stringMatching(/inherited a stronger/), detail: expect.any(String) },
  ]);
});

test("an override is the host's doing, and departs only where the request did", async () => {
  const shop = new Shop()
    .launch("asked-the-row", "wuwei:builder", "sonnet low", { call: "opus medium" })
    .launch("asked-another", "wuwei:builder", "opus medium", { call: "haiku low" });
  expect(await shop.subjects("asked-not-ran")).toEqual(["asked-another", "asked-the-row"]);
  expect(await shop.subjects(DEPARTURE)).toEqual(["asked-another"]);
});

test("nothing departs from a stand-in", async () => {
  const shop = new Shop().launch("a", "builder", "opus high").launch("b", "builder", "opus high");
  expect(await shop.launch("c", "builder", "haiku low").subjects(DEPARTURE)).toEqual([]);
});

test("each launch is judged by the table of its time", async () => {
  const shop = new Shop().save(".wuwei/config.toml", "models = {}\n");
  await shop
    .launch("old-row-then", "wuwei:builder", "opus medium")
    .launch("new-row-then", "wuwei:builder", "sonnet low")
    .team();
  shop.day(30).save(".wuwei/config.toml", 'models = {"builder" = "sonnet low"}\n');
  shop.launch("old-row-now", "wuwei:builder", "opus medium").launch("new-row-now", "wuwei:builder", "sonnet low");
  expect(await shop.subjects(DEPARTURE)).toEqual(["new-row-then", "old-row-now"]);
});

test.each([
  [".wuwei/config.toml", 'models = {"builder" = "sonnet low"}\n', "wuwei:builder"],
  [".claude/agents/builder.md", agentFile("builder", "model: sonnet, effort: low"), "builder"],
])("%s, first seen after an edit, makes no finding of earlier work", async (path, text, type) => {
  const shop = new Shop().launch("a", type, "opus medium").launch("b", type, "opus medium", { call: null });
  shop.day(30).save(path, text);
  expect([await shop.subjects(DEPARTURE), await shop.subjects("asked-not-ran")]).toEqual([[], []]);
});

test("a launch keeps the tier that its item had then, or that the error budget raised it to", async () => {
  const shop = new Shop()
    .log("item.added", { id: "grew", tier: "light" })
    .launch("while-light", "wuwei:builder", "sonnet medium", { item: "grew" })
    .log("item.updated", { id: "grew", tier: "full" })
    .launch("once-full", "wuwei:builder", "sonnet medium", { item: "grew" })
    .log("item.added", { id: "raised", tier: "light" })
    .launch("raised", "wuwei:builder", "opus medium", {
      item: "raised",
      brief: "Model: opus medium (builder standard)",
    });
  expect(await shop.subjects(DEPARTURE)).toEqual(["once-full"]);
});

test("each launch below a floor is one finding, whatever its reason or its runs", async () => {
  const shop = new Shop()
    .launch("explained", "wuwei:sentinel-quality", "haiku low", REASON)
    .resume("explained")
    .launch("overridden", "wuwei:sentinel-arch", "haiku high", { call: "opus high" })
    .launch("no-gate", "wuwei:builder", "haiku low", REASON)
    .launch("other-team", "reviewer", "haiku low");
  expect(await shop.subjects("floor")).toEqual(["explained", "overridden"]);
});

test("an agent file first seen in a fresh clone makes no finding of the days before its row took over", async () => {
  const shop = new Shop().launch("old", "builder", "opus medium", { call: null }).day(3);
  for (const name of ["a", "b", "c"]) shop.launch(name, "builder", "sonnet low", { call: null });
  shop.day(6).save(".claude/agents/builder.md", agentFile("builder", "model: sonnet, effort: low"));
  expect([await shop.subjects(DEPARTURE), await shop.subjects("asked-not-ran")]).toEqual([[], []]);
});
