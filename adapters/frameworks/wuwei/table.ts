// WUWEI 5.3. Its table is written in family words, which each host turns into a model.
import type { Host } from "../../../lib/model/facts";
import { effortRank, familyOf } from "../../../lib/model/settings/rank";
import type { Setting } from "../../../lib/model/settings/setting";
import type { Condition, Floor, Prescription } from "../../../lib/model/table";
import { type Convention, isLookup, row, setting } from "../../../lib/reports/routing/teams/convention";

export const WUWEI_TIERS = ["light", "smart", "standard", "full"];
const RISKY_PATHS = "on risky, owner or contract paths";
const DIVERSITY = "where no other gate differs in model from the builder";

export const isDiversity = ({ when }: Condition): boolean => when === DIVERSITY;

const TABLE = new Map<string, { usual: string; tiers?: Record<string, string>; conditions?: Record<string, string> }>([
  ["lead", { usual: "opus xhigh" }],
  [
    "builder",
    {
      usual: "opus medium",
      tiers: { light: "sonnet medium", full: "opus high" },
      conditions: { [RISKY_PATHS]: "opus high" },
    },
  ],
  [
    "sentinel-security",
    { usual: "opus high", tiers: { full: "opus xhigh" }, conditions: { [RISKY_PATHS]: "opus xhigh" } },
  ],
  ["sentinel-arch", { usual: "opus high" }],
  [
    "sentinel-quality",
    { usual: "sonnet high", tiers: { full: "opus high" }, conditions: { [RISKY_PATHS]: "opus high" } },
  ],
  ["sentinel-goal", { usual: "sonnet high" }],
  ["shepherd", { usual: "sonnet medium", conditions: { "on a logic conflict": "opus high" } }],
  ["steward", { usual: "opus high" }],
]);

export const WUWEI_ROLES = [...TABLE.keys()];

const MODELS = new Map([
  ["haiku", { claude: "claude-haiku-5-5", codex: "gpt-6-luna" }],
  ["sonnet", { claude: "claude-sonnet-5-5", codex: "gpt-6-luna" }],
  ["opus", { claude: "claude-opus-5-5", codex: "gpt-6.1-sol" }],
  ["fable", { claude: "claude-fable-5-1", codex: "gpt-6-astra" }],
]);

const LADDER = ["haiku", "sonnet", "opus medium", "opus high", "opus xhigh", "fable"].map(setting);

/** On Claude a word stays an alias, because WUWEI compares Claude models by family. */
export function onHost(named: Setting, host: Host): Setting {
  const model = host === "codex" && MODELS.get(named.model ?? "")?.codex;
  return model ? { model, effort: named.model === "haiku" ? "low" : named.effort } : named;
}

export const wuweiLadder = (host: Host): Setting[] => LADDER.map((rung) => onHost(rung, host));

/** The Claude model that a family word launches. */
export const withModelId = ({ model, effort }: Setting): Setting => ({
  model: MODELS.get(model ?? "")?.claude ?? model,
  effort,
});

/** A family word only where it launches this very version. */
export const wordFor = (model: string): string => [...MODELS].find(([, { claude }]) => claude === model)?.[0] ?? model;

/** A workspace's own row also replaces the conditions. It cannot waive diversity. */
export function wuweiRow(role: string, tier: string, host: Host, own?: Setting): Prescription {
  const { usual = "", tiers = {}, conditions } = TABLE.get(role) ?? {};
  const cell = row(tiers[tier] ?? usual, conditions);
  const base = own ? { setting: own, conditions: [] } : cell;
  const diverse = role === "sentinel-quality" ? ["opus high", "sonnet high"] : [];
  const others = [...base.conditions, ...diverse.map((words) => ({ when: DIVERSITY, setting: setting(words) }))];
  return {
    setting: onHost(base.setting, host),
    conditions: others
      .filter((other) => other.setting.model !== base.setting.model || other.setting.effort !== base.setting.effort)
      .map(({ when, setting: named }) => ({ when, setting: onHost(named, host) })),
  };
}

const NO_HAIKU_GATE: Floor = {
  reason: "WUWEI allows no Haiku gate (on Codex, Luna at low) on risky paths, and no row can spare them.",
  isBrokenBy({ model, effort }) {
    const family = familyOf(model)?.name;
    return family === "haiku" || (family === "luna" && (effortRank(effort) ?? 9) <= (effortRank("low") ?? 0));
  },
};

/** Beside the roles, which have tiers and keys of their own. */
export const wuwei: Convention = {
  title: "WUWEI's default table",
  rowOf: (seat, host) => (isLookup(seat) ? { setting: onHost(setting("haiku low"), host), conditions: [] } : undefined),
  floorsOf: (seat) => (seat.startsWith("sentinel-") ? [NO_HAIKU_GATE] : []),
};
