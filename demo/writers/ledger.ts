import { createHash } from "node:crypto";
import { compareText } from "../../lib/util";

export interface LedgerEvent {
  at: number;
  kind: string;
  data: object;
}

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** As Python's `json.dumps(value, sort_keys=True)`, which is what WUWEI hashes. */
function pythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value).replace(/[^ -~]/g, escaped);
  const entries = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, entry]) => `${pythonJson(key)}: ${pythonJson(entry)}`).join(", ")}}`;
}

/** A WUWEI ledger, in order of time and with its hash chain. */
export function ledgerText(events: LedgerEvent[]): string {
  let [text, prev] = ["", "0".repeat(64)];
  for (const { at, kind, data } of events.toSorted((a, b) => a.at - b.at)) {
    const row = { v: 1, ts: `${new Date(at).toISOString().slice(0, 19)}+00:00`, kind, data, prev };
    prev = createHash("sha256").update(pythonJson(row)).digest("hex");
    text += `${pythonJson({ ...row, hash: prev })}\n`;
  }
  return text;
}
