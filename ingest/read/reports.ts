import type { Brief, Report } from "../../lib/model/facts";
import type { Vocabulary } from "../../lib/model/vocabulary";
import { markedItem, parseBrief } from "../../lib/text/brief";
import { parseReport } from "../../lib/text/report";
import { textOf } from "../../lib/util/loose";

/** What a field that holds a final report says. Undefined where it names nothing. */
export function reportIn(field: unknown, vocabulary: Vocabulary): Report | undefined {
  const report = parseReport(textOf(field) ?? "", vocabulary);
  return Object.values(report).some(Boolean) ? report : undefined;
}

/** What a person types to a session links it only where it says so outright. */
export function briefIn(prompt: string, vocabulary: Vocabulary, isSession = false): Brief | undefined {
  if (!isSession) return parseBrief(prompt, vocabulary);
  if (!vocabulary.itemPattern && !markedItem(prompt, vocabulary).item) return undefined;
  const { item, marker, tier } = parseBrief(prompt, vocabulary);
  return item ? { item, marker, tier } : undefined;
}
