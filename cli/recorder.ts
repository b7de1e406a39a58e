// `seatwise hook`. A host obeys a hook's output and its exit code, so this prints only what a host needs in order to go
// on, and always exits 0.
import { appendFileSync, fstatSync, mkdirSync, readSync, writeSync } from "node:fs";
import { ADAPTERS } from "../adapters";
import { dataFolder, recorderLogPath } from "../ingest/config/folders";
import { loadUserConfig } from "../ingest/config/load";
import { findHooks, recordPayload } from "../ingest/hooks/payloads";
import { NO_USER_CONFIG, withAdapters } from "../lib/model";
import { objectOf } from "../lib/util";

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

async function record(): Promise<void> {
  // Typed at a terminal, it has no payload to wait for.
  if (fstatSync(0).isCharacterDevice()) return;
  // Hooks in the background can overtake each other, so an event's time is when its hook was started.
  const now = new Date(Date.now() - process.uptime() * 1000);
  const payload = objectOf(JSON.parse(await readInput()));
  // First, so that no later fault can block the agent.
  const answer = findHooks(payload, ADAPTERS.hosts)?.answer?.(payload);
  if (answer) writeSync(1, `${JSON.stringify(answer)}\n`);
  // The other commands report a fault in the config. It must not cost the record.
  const config = withAdapters(ADAPTERS, await loadUserConfig().catch(() => NO_USER_CONFIG));
  const kept = recordPayload(payload, now, config);
  if (!kept) return;
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  // One write to a file in append mode, so that hooks which run at once cannot interleave.
  appendFileSync(recorderLogPath(), `${JSON.stringify(kept)}\n`, { mode: 0o600 });
}

record().catch(() => {
  // A lost record costs less than an agent that was stopped by it.
});
