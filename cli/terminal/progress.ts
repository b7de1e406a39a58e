import type { Progress } from "../../ingest/ingest";

/** A short ingest ends before a bar would have told anyone anything. */
const QUIET_MILLISECONDS = 500;

/** On standard error, and only where a person is watching. */
export async function progressBar(): Promise<{ update(progress: Progress): void; stop(): void } | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const format = "Reading {bar} {value} of {total} files";
  const bar = new SingleBar({ format, clearOnComplete: true, barsize: 30 }, Presets.shades_classic);
  const showFrom = performance.now() + QUIET_MILLISECONDS;
  return {
    update({ done, total }) {
      if (!bar.isActive && performance.now() > showFrom) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
