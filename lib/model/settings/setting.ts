import { EFFORTS } from "./catalog";

export interface Setting {
  model: string | null;
  effort: string | null;
}

export const SETTING_PARTS = ["model", "effort"] as const;

export const settingOf = ({ model, effort }: Setting): Setting => ({ model, effort });

export const settingKey = ({ model, effort }: Setting): string => `${model} ${effort}`;

export const isSameSetting = (a: Setting, b: Setting): boolean => a.model === b.model && a.effort === b.effort;

const NAMES_NO_MODEL = new Set(["<synthetic>", "best", "default", "opusplan", "inherit", "auto", "fast", "unmeasured"]);
const EFFORT_SUFFIX = new RegExp(`(?:-thinking)?-(${EFFORTS.join("|")})$|-thinking$`);

/** One id for every provider's spelling of a model. It works by pattern, so a new model needs no release. */
export function normaliseModel(raw: string | null | undefined, aliases: Record<string, string> = {}): string | null {
  const spelt = raw?.trim().toLowerCase();
  if (!spelt || NAMES_NO_MODEL.has(spelt)) return null;
  const lastPart = spelt.slice(spelt.lastIndexOf("/") + 1);
  const alias = [spelt, lastPart].find((name) => Object.hasOwn(aliases, name));
  if (alias) return normaliseModel(aliases[alias]);
  // The user names these, and the rest of the ARN is their account number.
  if (/(?:^|application-)inference-profile\//.test(spelt)) return `inference-profile/${lastPart}`;
  const id = lastPart
    .replace(/\[[^[]*\]$/, "")
    .replace(/^(?:[a-z-]+\.)?(?:anthropic|openai|xai)\./, "")
    .replace(/@.*/, "")
    .replace(/-v\d+:\d+$|:\d+$/, "");
  if (!id.startsWith("claude-")) return id.replace(/-\d{4}-\d\d-\d\d$|-\d{8}$/, "") || null;
  return id
    .replace(EFFORT_SUFFIX, "")
    .replace(/-v\d+$/, "")
    .replace(/-\d{8}$|-latest$/, "")
    .replaceAll(".", "-")
    .replace(/^claude-([4-9](?:-\d+)?)-([a-z]+)$/, "claude-$2-$1")
    .replace(/^(claude-[a-z]+-\d+)-0$/, "$1");
}

export function normaliseEffort(raw: string | null | undefined): string | null {
  const effort = raw?.trim().toLowerCase();
  return effort === "ultracode" ? "xhigh" : effort || null;
}

/** Cursor names the effort in the model: `claude-opus-4-8-thinking-xhigh`, `gpt-5.5[effort=high]`. */
export function splitEffort(raw: string): { model: string; effort: string | undefined } {
  const [named = "", options = ""] = raw.toLowerCase().split("[");
  const effort = /effort=(\w+)/.exec(options)?.[1] ?? EFFORT_SUFFIX.exec(named)?.[1];
  return { model: named.replace(EFFORT_SUFFIX, ""), effort };
}
