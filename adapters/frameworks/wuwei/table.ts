// WUWEI 5.3. Its table is written in family words, which each host turns into a model.

import {
  effortRank,
  type Floor,
  familyOf,
  type Host,
  isLookup,
  isLower,
  type Prescription,
  parseSetting,
  prescribe,
  type RowChange,
  type Setting,
  type TableRow,
} from "../../../lib/model";
import { formatSetting } from "../../../lib/text/format";

const RISKY_PATHS = "on risky, owner or contract paths";
const DIVERSITY = "where no other gate differs in model from the builder";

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

export const ROLES = [...TABLE.keys()];

const CODEX_MODELS = new Map([
  ["haiku", "gpt-6-luna"],
  ["sonnet", "gpt-6-luna"],
  ["opus", "gpt-6.1-sol"],
  ["fable", "gpt-6-astra"],
]);

const LADDER = ["haiku", "sonnet", "opus medium", "opus high", "opus xhigh", "fable"].map(parseSetting);

/** On Claude a word stays an alias, because WUWEI compares Claude models by family. */
export function onHost(named: Setting, host: Host): Setting {
  const model = host.name === "codex" && CODEX_MODELS.get(named.model ?? "");
  return model ? { model, effort: named.model === "haiku" ? "low" : named.effort } : named;
}

export const ladder = (host: Host): Setting[] => LADDER.map((rung) => onHost(rung, host));

export const lookupRow = (seat: string, host: Host): Prescription | undefined =>
  isLookup(seat) ? { setting: onHost(parseSetting("haiku low"), host), conditions: [] } : undefined;

/** A workspace's own row also replaces the conditions. It cannot waive diversity. */
export function roleRow(role: string, tier: string, host: Host, own?: Setting): Prescription {
  const { usual = "", tiers = {}, conditions } = TABLE.get(role) ?? {};
  const cell = prescribe(tiers[tier] ?? usual, conditions);
  const base = own ? { setting: own, conditions: [] } : cell;
  const diverse = role === "sentinel-quality" ? ["opus high", "sonnet high"] : [];
  const others = [...base.conditions, ...diverse.map((words) => ({ when: DIVERSITY, setting: parseSetting(words) }))];
  return {
    setting: onHost(base.setting, host),
    conditions: others
      .filter((other) => other.setting.model !== base.setting.model || other.setting.effort !== base.setting.effort)
      .map(({ when, setting: named }) => ({ when, setting: onHost(named, host) })),
  };
}

export const NO_HAIKU_GATE: Floor = {
  reason: "WUWEI allows no Haiku gate (on Codex, Luna at low) on risky paths, and no row can spare them.",
  isBrokenBy({ model, effort }) {
    const family = familyOf(model)?.name;
    return family === "haiku" || (family === "luna" && (effortRank(effort) ?? 9) <= (effortRank("low") ?? 0));
  },
};

export function describeTouches({ row, to }: RowChange, rowFor: (seat: string) => TableRow): string[] {
  const replaced = row.conditions
    .filter(({ when }) => when !== DIVERSITY)
    .map(({ setting, when }) => {
      const lowers = isLower(to, setting) ? ", where the evidence may not reach" : "";
      return `The row also replaces ${formatSetting(setting)} ${when}${lowers}.`;
    });
  const sharesModel =
    row.seat === "builder" && familyOf(rowFor("sentinel-quality").setting.model) === familyOf(to.model);
  return [
    ...replaced,
    sharesModel &&
      "The builder would share its model with the quality gate, which changes model where no other gate differs.",
  ].filter((sentence) => sentence !== false);
}
