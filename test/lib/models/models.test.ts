import { expect, test } from "vitest";
import { isLower, normaliseModel } from "../../../lib/model";

test.each([
  ["claude-haiku-4-5-20251001", "claude-haiku-4-5"],
  ["Claude-Opus-5-5[1m]", "claude-opus-5-5"],
  ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"],
  ["global.openai.gpt-6-astra", "gpt-6-astra"],
  ["arn:aws:bedrock:eu-west-1:123:inference-profile/eu.anthropic.claude-opus-7-1-v1", "claude-opus-7-1"],
  ["arn:aws:bedrock:eu-west-1:123:application-inference-profile/abc", "inference-profile/abc"],
  ["claude-haiku-4-5@20251001", "claude-haiku-4-5"],
  ["anthropic/claude-4.6-opus-20260205", "claude-opus-4-6"],
  ["gpt-5.5-2026-04-23", "gpt-5.5"],
  ["claude-opus-4-8-thinking-xhigh", "claude-opus-4-8"],
  ["inherit", null],
])("%s is %s", (raw, model) => expect(normaliseModel(raw)).toBe(model));

test.each([
  ["claude-sonnet-5-5 max", "opus low", true],
  ["claude-opus-5-5 medium", "claude-opus-5-5 high", true],
  ["claude-opus-4-8 high", "claude-opus-5-5 high", false],
  ["claude-opus-5-5", "claude-opus-5-5 high", false],
  ["gpt-6-luna low", "claude-opus-5-5 high", false],
  ["grok-4.5 low", "grok-4.5 high", false],
  ["claude-mythos-5-1 high", "claude-fable-5-1 high", false],
])("%s is lower than %s: %s", (a, b, expected) => {
  const [one, other] = [a, b].map((text) => ({ model: text.split(" ")[0], effort: text.split(" ")[1] ?? null }));
  expect(isLower(one, other)).toBe(expected);
});
