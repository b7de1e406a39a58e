// `seatwise hook`. A host obeys a hook's output and its exit code, so this prints nothing and always exits 0.
import { appendFileSync, fstatSync, mkdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { ADAPTERS } from "../adapters";
import { dataFolder, recorderLogPath } from "../ingest/config/folders";
import { loadUserConfig } from "../ingest/config/load";
import { recordPayload } from "../ingest/hooks/payloads";
import { NO_USER_CONFIG, withAdapters } from "../lib/model";
import { objectOf } from "../lib/util";

async function record(): Promise<void> {
  // Typed at a terminal, it has no payload to wait for.
  if (fstatSync(0).isCharacterDevice()) return;
  const payload = objectOf(JSON.parse(await text(process.stdin)));
  // The other commands report a fault in the config. It must not cost the record.
  const config = withAdapters(ADAPTERS, await loadUserConfig().catch(() => NO_USER_CONFIG));
  const kept = recordPayload(payload, new Date(), config);
  if (!kept) return;
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  // One write to a file in append mode, so that hooks which run at once cannot interleave.
  appendFileSync(recorderLogPath(), `${JSON.stringify(kept)}\n`, { mode: 0o600 });
}

record().catch(() => {
  // A lost record costs less than an agent that was stopped by it.
});
