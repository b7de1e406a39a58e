import type { Vocabulary } from "../lib/config";
import type { Report } from "../lib/facts/types";
import { textOf } from "../lib/loose";
import { parseReport } from "../lib/text/report";

/** What a field that holds a final report says. Undefined where it names nothing. */
export function reportIn(field: unknown, vocabulary: Vocabulary): Report | undefined {
  const report = parseReport(textOf(field) ?? "", vocabulary);
  return Object.values(report).some(Boolean) ? report : undefined;
}
