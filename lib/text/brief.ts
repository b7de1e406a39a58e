import { type Brief, EFFORTS, type Vocabulary } from "../model";
import { hashOf, labelOf, maskNamedSecrets } from "../util";
import { fieldIn, fieldPattern, findPatternedId, hashIn, headIn, itemIn, parseId } from "./fields";
import { findMentions } from "./mentions";

/** A brief can hold a whole pasted file. What names its item comes well before this. */
const LONGEST_BRIEF = 100_000;
const DIGESTED = 2000;
const MODEL = fieldPattern("Model");
const REASON = fieldPattern("Model reason");

const BRANCH = /\bbranch(?::? ["'`]|: )([\w./-]{1,200})/i;
const TARGET = /\b(?:HEAD(?: is)?|SHA|at)[:=]? ?[`"']?([0-9a-f]{7,64})\b|\b([0-9a-f]{40})\b/;
/** A word of its own that ends the row's name, so that `full-stack-developer` and `smart contracts` name no tier. */
const TIER = /(?:^|[ ,/:])(light|smart|standard|full)(?: tier)? ?(?:[,;:]|$)/;

/** `sonnet medium (builder light)` */
function modelLine(text: string): Pick<Brief, "asked" | "tier"> {
  const [setting = "", row = ""] = fieldIn(text, MODEL)?.toLowerCase().split("(") ?? [];
  const [model, effort] = setting.match(/[\w.:/@[\]-]+/g) ?? [];
  const isModel = model && /haiku|sonnet|opus|fable|mythos|claude|gpt|grok|luna|terra|sol\b|astra/.test(model);
  return {
    asked: isModel ? { model, effort: EFFORTS.find((known) => known === effort) } : undefined,
    tier: TIER.exec(row.split(")")[0] ?? "")?.[1],
  };
}

/** An `Item:` line, else a marker that only one framework writes, else an ambiguous one. */
export function markedItem(text: string, { dialects }: Vocabulary): Pick<Brief, "item" | "marker"> {
  const item = itemIn(text);
  if (item) return { item };
  const marked = dialects.flatMap(({ marker }) => {
    const id = parseId(marker?.inBrief(text));
    return id && marker ? { id, marker } : [];
  });
  const best = marked.find(({ marker }) => !marker.isAmbiguous) ?? marked[0];
  return best ? { item: best.id, marker: best.marker.name } : {};
}

/** What a brief names. Which item that is gets decided later, when all items are known. */
export function parseBrief(whole: string, vocabulary: Vocabulary): Brief {
  const text = whole.slice(0, LONGEST_BRIEF).trim();
  if (text === "Warmup") return { warmup: true };
  const brief: Brief = {
    ...markedItem(text, vocabulary),
    ...modelLine(text),
    reason: labelOf(fieldIn(text, REASON)),
    digest: hashOf(`${text.length} ${text.slice(0, DIGESTED)}`),
  };
  brief.item ??= findPatternedId(text, vocabulary.itemPattern);
  if (brief.item && !brief.marker) return brief;
  const target = TARGET.exec(maskNamedSecrets(text));
  return {
    ...brief,
    ...findMentions(text),
    branch: BRANCH.exec(text)?.[1],
    head: headIn(text) ?? hashIn(target?.[1] ?? target?.[2]),
  };
}
