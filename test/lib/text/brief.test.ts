import { expect, test } from "vitest";
import { parseBrief } from "../../../lib/text/brief";
import { DEFAULT_CONFIG } from "../../support/config";

test.each([
  ["(builder light)", "light"],
  ["(Builder Full, risky paths)", "full"],
  ["(builder, standard tier)", "standard"],
  ["(smart)", "smart"],
  ["(full-stack-developer light)", "light"],
  ["(full-stack-developer)", undefined],
  ["(full stack developer)", undefined],
  ["(smart contract auditor)", undefined],
  ["(traffic-light)", undefined],
  ["(builder) as the disk is full", undefined],
])("the row %s has the tier %s", (row, tier) => {
  expect(parseBrief(`Model: opus low ${row}`, DEFAULT_CONFIG.vocabulary).tier).toBe(tier);
});
