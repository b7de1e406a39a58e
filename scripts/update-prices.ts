// Writes lib/pricing/rates.json. Loading the price library would take a quarter of a report's time, and it matches ids
// by prefix, so that `claude-opus-4-10` would get Opus 4.1's price. The table is looked up by exact id.
import { writeFileSync } from "node:fs";
import { findProvider, type MatchLogic } from "@pydantic/genai-prices";
import { BAND_EDGES, normaliseModel, noTokens, TOKEN_CLASSES } from "../lib/model";
import { isPresent, unique } from "../lib/util";
import { ADDED_MODELS, libraryPrice } from "./library-price";

const PROVIDERS = ["anthropic", "openai", "x-ai", "google", "deepseek", "moonshotai", "mistral", "zhipuai", "minimax"];
const CODING_MODEL = /^(?:claude|gpt-[4-9]|o\d|codex|grok|gemini-[2-9]|deepseek|kimi|devstral|codestral|glm|minimax)/;
const OTHER_MEDIA = /audio|image|tts|realtime|transcribe|embed|live|search|vision/;
const CONTEXTS = [1000, ...BAND_EDGES.map((edge) => edge + 1)];

const exactIds = (match: MatchLogic): string[] =>
  "equals" in match ? [match.equals] : "or" in match ? match.or.flatMap(exactIds) : [];

const withoutRepeats = <Value>(values: Value[], keyOf: (value: Value) => unknown) =>
  values.filter(
    (value, n) => n === 0 || JSON.stringify(keyOf(value)) !== JSON.stringify(keyOf(values[n - 1] ?? value)),
  );

function bandsOf(model: string, at: number, fast: boolean): number[][] {
  const bands = CONTEXTS.map((context) =>
    TOKEN_CLASSES.map((name) => {
      const price = libraryPrice(
        model,
        { ...noTokens(), input: name === "output" ? context : 0, [name]: context },
        at,
        { fast },
      );
      const dollars = (name === "output" ? price?.output_price : price?.input_price) ?? Number.NaN;
      return Number(((dollars / context) * 1e6).toPrecision(10));
    }),
  );
  return bands.slice(0, bands.findLastIndex((band, n) => String(band) !== String(bands[n - 1])) + 1);
}

function entriesOf(model: string) {
  const known = JSON.stringify(libraryPrice(model, noTokens(), 0)?.model ?? null);
  // A price by the hour cannot be applied to sums.
  if (known === "null" || known.includes("time_of_date")) return [];
  const dates = unique([0, ...[...known.matchAll(/"start_date":"(.+?)"/g)].map(([, day = ""]) => Date.parse(day))]);
  const dated = (fast: boolean) =>
    withoutRepeats(
      dates.toSorted((a, b) => a - b).map((from) => ({ from, bands: bandsOf(model, from, fast) })),
      (rates) => rates.bands,
    );
  const hasFastMode = known.includes('"service_tier":"fast"');
  return [[model, dated(false)] as const, ...(hasFastMode ? [[`${model} fast`, dated(true)] as const] : [])];
}

const models = [...PROVIDERS.flatMap((providerId) => findProvider({ providerId })?.models ?? []), ...ADDED_MODELS];
const ids = unique(models.flatMap(({ id, match }) => [id, ...exactIds(match)]).map((id) => normaliseModel(id)));
const lines = ids
  .filter(isPresent)
  .filter((id) => CODING_MODEL.test(id) && !OTHER_MEDIA.test(id))
  .sort()
  .flatMap(entriesOf)
  .map(([id, rates]) => `  ${JSON.stringify(id)}: ${JSON.stringify(rates)}`);
writeFileSync("lib/pricing/rates.json", `{\n${lines.join(",\n")}\n}\n`);
console.log(`${lines.length} price lists written`);
