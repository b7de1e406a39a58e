// A derived team, built directly, so that a test of the rule states nothing but the evidence.

import { ADAPTERS } from "../../adapters";
import { NO_FRAMEWORK, parseFilter, RELEASED_MODELS } from "../../lib/model";
import { makeProposals } from "../../lib/reports/rule/proposals";
import { DAY } from "../../lib/util";
import { configWith } from "./config";

const NOW = Date.UTC(2026, 11, 1, 12);
export const daysAgo = (days) => NOW - days * DAY;
export const times = (count, story) => Array.from({ length: count }, () => story);

export const project = (id = "acme/shop", tables = []) => ({
  id,
  name: id.split("/").at(-1),
  aliases: [id],
  frameworks: [],
  currentModels: {
    ...RELEASED_MODELS,
    sonnet: "claude-sonnet-5-5",
    opus: "claude-opus-5-5",
    fable: "claude-fable-5-1",
  },
  settings: [],
  histories: [],
  itemFacts: [],
  tables: tables.map((table) => ({ kind: "table", root: "/shop", at: daysAgo(400), ...table })),
});

/** "sonnet medium" is Sonnet 5.5. Any other model is given by its id. */
export function setting(words) {
  const [model, effort = null] = words.split(" ");
  return { model: /^(haiku|sonnet|opus)$/.test(model) ? `claude-${model}-5-5` : model, effort };
}

const adaptersNamed = (framework, host) => ({
  framework: ADAPTERS.frameworks.find(({ name }) => name === framework) ?? NO_FRAMEWORK,
  host: ADAPTERS.hosts.find(({ name }) => name === host),
});

function itemOf(story, index, shop) {
  const { seat = "builder", framework = "wuwei", host = "claude", ago = 20, status = "merged", cost = 1 } = story;
  const { tier = framework === "wuwei" ? "standard" : null, role = seat.startsWith("sentinel") ? "gate" : "builder" } =
    story;
  const at = daysAgo(ago);
  const item = {
    id: story.id ?? `I-${index}`,
    project: story.project ?? shop,
    tier,
    status,
    at,
    rounds: [],
    fixRounds: 0,
  };
  const shared = {
    itemId: item.id,
    project: item.project,
    seat,
    role,
    ...adaptersNamed(framework, host),
    tier,
    cost,
    at,
    order: at,
    tokens: null,
    runs: [],
    work: [],
    usage: [],
  };
  const launches = [story.on].flat().map((words, order) => ({
    ...shared,
    key: `${index} ${order}`,
    isSession: seat === "session",
    type: story.type ?? seat,
    ...setting(words),
    rawModel: setting(words).model,
    ledgerTokens: null,
    sightings: [],
    parent: null,
    mixed: story.mixed ?? false,
    ...story.launch,
  }));
  return Object.assign(item, {
    parts: launches,
    direct: story.direct ?? null,
    verdicts:
      role === "gate" && story.verdict !== null
        ? [{ verdict: story.verdict ?? "PASS", launch: launches[0], order: at }]
        : [],
    merge: status === "merged" ? { at, linesAdded: story.lines ?? null } : null,
    unchecked: story.unchecked ? "No repository was read." : null,
    escapes: story.escape
      ? [{ id: "e", kind: "revert", status: story.escape, at: daysAgo(story.escapedAgo ?? ago) }]
      : [],
  });
}

/** Each story is one item: `on` is the setting of its seat's launch, or a list of them. */
export function inventedTeam(stories, { tables = [], config = {} } = {}) {
  const shop = project("acme/shop", tables);
  const items = stories.flat().map((story, index) => itemOf(story, index, shop));
  return {
    config: configWith({ zone: "UTC", ...config }),
    projects: [...new Set([shop, ...items.map((item) => item.project)])],
    items,
    launches: items.flatMap((item) => item.parts).map((part) => ({ ...part, parts: [part] })),
    parts: items.flatMap((item) => item.parts),
    trials: [],
    latestAt: NOW,
  };
}

export function propose(stories, { filter = {}, ...options } = {}) {
  const team = inventedTeam(stories, options);
  return makeProposals(team, parseFilter(filter, team));
}
