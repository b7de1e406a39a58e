import type { Fact, ItemFact, ItemStatus, LogReader, VerdictWord } from "../../../lib/model";
import { normaliseOrigin, parsePullRequest } from "../../../lib/text/mentions";
import {
  countOf,
  isObject,
  type LooseObject,
  labelOf,
  nameOf,
  objectOf,
  shortHashOf,
  textOf,
  timeOf,
  typedNameOf,
} from "../../../lib/util";

const FIRST_PREVIOUS = "0".repeat(64);
const VERDICTS: VerdictWord[] = ["PASS", "FIX", "ESCALATE"];
const STATUSES = new Map<unknown, ItemStatus>([
  ["item.added", "open"],
  ["item.updated", "open"],
  ["item.open", "open"],
  ["item.done", "done"],
  ["item.parked", "parked"],
  ["item.dropped", "dropped"],
]);

const known = (value: unknown) => (value === "unmeasured" || value === "unrecorded" ? undefined : typedNameOf(value));

function seatFact(kind: unknown, data: LooseObject, at: number | undefined): Fact | undefined {
  const [type, agent, session] = [known(data.role), known(data.agent), known(data.session)];
  // A row with no role is the host's own agent.
  if (!type) return undefined;
  const seat = { kind: "sighting", via: "ledger", session, agent, type } as const;
  if (kind !== "seat.started") return agent ? { ...seat, end: at, ledgerTokens: countOf(data.tokens) } : undefined;
  const [model, effort, item] = [known(data.model), known(data.effort), known(data.item)];
  const reason = labelOf(known(data.reason));
  return {
    ...seat,
    at,
    description: labelOf(data.description),
    asked: { model: known(data.asked), effort },
    ran: model ? { model } : undefined,
    brief: item || reason ? { item, reason } : undefined,
  };
}

function verdictFact(data: LooseObject, at: number | undefined, order: number): Fact | undefined {
  const [item, gate] = [known(data.item), known(data.gate)];
  const verdict = VERDICTS.find((word) => word === known(data.verdict)?.toUpperCase());
  if (!item || !verdict) return undefined;
  return {
    kind: "verdict",
    via: "ledger",
    item,
    verdict,
    at,
    order,
    seat: gate ? `sentinel-${gate.toLowerCase()}` : known(data.role),
    agent: known(data.agent),
    session: known(data.session) ?? /([\w-]{36})[\\/]subagents[\\/]/.exec(nameOf(data.transcript) ?? "")?.[1],
    head: known(data.head)?.toLowerCase(),
    pr: parsePullRequest(known(data.pr) ?? ""),
    blocking: countOf(data.blocking),
    confidence: known(data.confidence)?.toLowerCase(),
  };
}

function itemFact(kind: unknown, data: LooseObject, at: number | undefined, order: number): ItemFact | undefined {
  const [id, status] = [known(data.id), STATUSES.get(kind)];
  if (!id || !status) return undefined;
  const merge =
    status === "done" ? /^\s*merged as (\S{1,300})(?: \(([0-9a-f]{7,40})\))?/i.exec(textOf(data.reason) ?? "") : null;
  const pr = parsePullRequest(merge?.[1] ?? "");
  return {
    kind: "item",
    via: "ledger",
    id,
    at,
    order,
    added: kind === "item.added" || undefined,
    status: merge ? "merged" : status,
    tier: known(data.tier)?.toLowerCase(),
    repo: normaliseOrigin(known(data.repo) ?? ""),
    prs: pr && [pr],
    commits: merge?.[2] ? [merge[2].toLowerCase()] : undefined,
  };
}

/**
 * The hash is of the row in Python's JSON, which parsing loses. So it is checked on the line as written. The recorder
 * loads this file on every event, and an import of `node:crypto` would slow its start.
 */
const isIntact = (line: string, own: string) =>
  process.getBuiltinModule("node:crypto").hash("sha256", line.replace(`"hash": "${own}", `, "")) === own;

export const ledgerReader: LogReader<{ previous: unknown; isBroken?: boolean }> = {
  name: "wuwei-ledger",
  version: 1,
  isRecord: (value) => isObject(value) && "kind" in value && "ts" in value,
  start({ output }, state = { previous: FIRST_PREVIOUS }) {
    return {
      add(row, line) {
        if (!isObject(row)) return;
        const own = textOf(row.hash);
        if (own && !state.isBroken && !(row.prev === state.previous && isIntact(line.text, own))) {
          output.problem(line.number, "The ledger's hash chain breaks here. The rows were kept.");
          state.isBroken = true;
        }
        state.previous = own ?? state.previous;
        const [kind, data, at] = [textOf(row.kind), objectOf(row.data), timeOf(row.ts)];
        const isSeat = kind === "seat.started" || kind === "seat.stopped" || kind === "seat.unconfirmed";
        const fact = isSeat
          ? seatFact(kind, data, at)
          : kind === "attest"
            ? verdictFact(data, at, line.number)
            : itemFact(kind, data, at, line.number);
        if (!fact && kind === "attest")
          output.problem(line.number, "The row is left out: it has no item or no verdict.");
        if (!fact) return;
        if (at === undefined && row.ts)
          output.problem(line.number, "The row's time is not ISO 8601, so it has no day.");
        // Tokens are cumulative, so an agent's last stop replaces its earlier ones.
        const isLastStop = fact.kind === "sighting" && fact.ledgerTokens !== undefined;
        output.fact(
          shortHashOf(isLastStop ? `stop ${fact.session} ${fact.agent}` : (own ?? JSON.stringify(row))),
          fact,
        );
      },
      finish: () => state,
    };
  },
};
