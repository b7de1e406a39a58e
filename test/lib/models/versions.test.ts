import { expect, test } from "vitest";
import { effortsOf, RELEASED_MODELS, versionOfAlias } from "../../../lib/model";
import { briefly, teamOf } from "../../support/claude";

test("an unknown version takes the efforts of the latest before it, and an older one takes none", () => {
  expect(effortsOf("claude-opus-4-10")).toContain("xhigh");
  expect(effortsOf("gpt-7-sol")).toContain("ultra");
  for (const model of ["claude-opus-4-1", "claude-haiku-5", "house-model"]) expect(effortsOf(model)).toBeUndefined();
});

test.each([
  ["nothing has run", [], RELEASED_MODELS.sonnet],
  ["it launched an older version", [["sonnet", "5"]], "claude-sonnet-5"],
  [
    "it went back",
    [
      ["sonnet", "9"],
      ["sonnet", "5"],
    ],
    "claude-sonnet-5",
  ],
  [
    "a newer version has run since",
    [
      ["sonnet", "5"],
      [undefined, "9"],
    ],
    "claude-sonnet-9",
  ],
  [
    "a newer version was pinned",
    [
      ["sonnet", "5"],
      ["claude-sonnet-9", "9"],
    ],
    "claude-sonnet-5",
  ],
  ["an older version ran unasked", [[undefined, "5"]], RELEASED_MODELS.sonnet],
])("what sonnet launches where %s", async (_, runs, version) => {
  const launches = [[undefined, "4-5"], ...runs].map(([asked, ran], at) => {
    const files = briefly(`a${at}`, "builder", at * 2, "Build.", "Done.", { model: `claude-sonnet-${ran}` });
    const meta = Object.keys(files).find((path) => path.endsWith(".meta.json"));
    return { ...files, [meta]: JSON.stringify({ agentType: "builder", model: asked }) };
  });
  expect(versionOfAlias("sonnet", (await teamOf(...launches)).projects[0])).toBe(version);
});
