// `seatwise hook`. A host obeys a hook's output and its exit code, so this prints only what a host needs in order to go
// on or what a trial has assigned, and always exits 0.
import { fstatSync, readSync, writeSync } from "node:fs";
import { ADAPTERS } from "../adapters";
import { loadUserConfig } from "../ingest/config/load";
import { appendToOwnLog } from "../ingest/hooks/own-log";
import { findSender, recordPayload } from "../ingest/hooks/payloads";
import { noteMiss, throwForCall } from "../ingest/trials/coin";
import { NO_USER_CONFIG, withAdapters } from "../lib/model";
import { codeOf, isObject, parsedOrUndefined, shortHashOf } from "../lib/util";

/** Node's streams take longer to load than all the rest, so they serve only where the input would not wait. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk);
  }
  // The decoder drops the byte order mark that PowerShell puts first.
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** An answer repeats the whole brief, which may be more than a pipe takes at once. */
function say(answer: object | undefined): void {
  let rest = Buffer.from(answer ? `${JSON.stringify(answer)}\n` : "");
  while (rest.length) {
    try {
      rest = rest.subarray(writeSync(1, rest));
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
    }
  }
}

async function record(): Promise<void> {
  // Typed at a terminal, it has no payload to wait for.
  if (fstatSync(0).isCharacterDevice()) return;
  // Hooks in the background can overtake each other, so an event's time is when its hook was started.
  const now = new Date(Date.now() - process.uptime() * 1000);
  const payload = parsedOrUndefined(await readInput());
  if (!isObject(payload)) return noteMiss("its payload was not a JSON object", now.getTime());
  const host = findSender(payload, ADAPTERS.hosts);
  // First, so that no later fault can block the agent.
  say(host?.hooks?.answer?.(payload));
  // The other commands report a fault in the config. It must not cost the record.
  const config = withAdapters(ADAPTERS, await loadUserConfig().catch(() => NO_USER_CONFIG));
  say(host && throwForCall(payload, host, config, now.getTime()));
  const kept = recordPayload(payload, now, config);
  if (kept) appendToOwnLog({ ...kept, recorder: shortHashOf(process.argv[1] ?? "") });
}

record().catch(() => {
  // A lost record costs less than an agent that was stopped by it.
});
