import {
  citeItem,
  type Filter,
  type Item,
  isMeasured,
  matchesItem,
  matchesLaunch,
  settingKey,
  type Team,
} from "../../model";
import { formatSetting, plural } from "../../text/format";
import { isWithin, type Period } from "../../util";
import type { Proposal } from "../rule/proposal";
import { titleOf } from "../rule/wording";
import type { Change } from "../trials/after-change";
import type { Trial } from "../trials/trials";
import { changeSentence, stepTitle, trialSentence } from "../trials/words";

/** Something that is different since the period began. */
export interface News {
  sentence: string;
  item?: Item;
  proposal?: Proposal;
}

const RULED = { confirm: "confirmed", dismiss: "dismissed", record: "recorded", undo: "reopened" } as const;

function escapeNews(item: Item, period: Period): News[] {
  return item.escapes.flatMap(({ at, summary, status, ruling }) => {
    if (ruling && isWithin(ruling.at, period)) {
      return [
        { item, sentence: `The steward ${RULED[ruling.action]} an escape on ${citeItem(item)}: ${ruling.reason}` },
      ];
    }
    if (status === "dismissed" || !isWithin(at, period)) return [];
    return [{ item, sentence: `A ${status} escape showed on ${citeItem(item)}: ${summary}` }];
  });
}

function progressNews(proposal: Proposal, period: Period): News[] {
  const { counted, rule, direction, status } = proposal;
  const gained = counted.filter(({ item }) => isWithin(item.at, period)).length;
  if (direction === "up" || status === "blocked" || !gained || counted.length - gained >= rule.mergedItems) return [];
  const progress = `${counted.length < rule.mergedItems ? `${counted.length} of ` : ""}the ${rule.mergedItems} that it needs`;
  return [{ proposal, sentence: `${titleOf(proposal)} gained ${plural(gained, "merged item")}, and has ${progress}.` }];
}

/** A seat that is new itself has changed nothing. */
function settingNews(team: Team, filter: Filter, period: Period): News[] {
  const [seats, seen, news] = [new Set<string>(), new Set<string>(), [] as News[]];
  for (const launch of team.launches) {
    if (launch.at === null || launch.at >= period.to || !matchesLaunch(launch, filter)) continue;
    const key = `${launch.seat}\n${settingKey(launch)}`;
    if (launch.at < period.from) seats.add(launch.seat);
    else if (!seen.has(key) && seats.has(launch.seat) && isMeasured(launch)) {
      news.push({ sentence: `${launch.seat} ran on ${formatSetting(launch)} for the first time.` });
    }
    seen.add(key);
  }
  return news;
}

export function findNews(team: Team, filter: Filter, proposals: Proposal[]): News[] {
  const { period } = filter;
  if (!period) return [];
  return [
    ...team.items.flatMap((item) => (item.escapes.length && matchesItem(item, filter) ? escapeNews(item, period) : [])),
    ...proposals.flatMap((proposal) => progressNews(proposal, period)),
    ...settingNews(team, filter, period),
  ];
}

export const changeInWords = (change: Change): string =>
  `The row changed, ${stepTitle(change)}. ${changeSentence(change)}`;

export const trialInWords = (trial: Trial): string => `Try ${stepTitle(trial)}. ${trialSentence(trial)}`;
