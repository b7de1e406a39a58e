"use client";
import { useRouter } from "next/navigation";
import { useEffect, useRef, useState, useTransition } from "react";
import { formatCount } from "../../lib/text/format";
import type { LiveState } from "../../server/dashboard";

/** Null while the server is out of reach. */
function useLiveState(initial: LiveState): LiveState | null {
  const [state, setState] = useState<LiveState | null>(initial);
  useEffect(() => {
    let events: EventSource | undefined;
    // A browser allows six connections to a host, so a tab in the background gives its own back.
    const follow = () => {
      events?.close();
      if (document.hidden) return;
      events = new EventSource("/live");
      events.onmessage = (event) => setState(JSON.parse(event.data));
      events.onerror = () => setState(null);
    };
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      document.removeEventListener("visibilitychange", follow);
      events?.close();
    };
  }, []);
  return state;
}

/** All that a page may show of it. */
const versionOf = ({ revision, progress, failure }: LiveState) => `${revision} ${progress !== null} ${failure}`;

function describe(state: LiveState | null) {
  if (!state) return { dot: "bg-soft", text: "Not connected", hint: "Start seatwise again, and this page resumes." };
  if (state.failure) return { dot: "bg-bad", text: "Reading failed", hint: state.failure };
  if (!state.progress) return { dot: "bg-good", text: "Live", hint: "New records appear as they are written." };
  const text = `Reading ${formatCount(state.progress.done)} of ${formatCount(state.progress.total)} files`;
  return { dot: "bg-warn motion-safe:animate-pulse", text, hint: "Figures are partial until every file is read." };
}

export function Live({ rendered }: { rendered: LiveState }) {
  const router = useRouter();
  const state = useLiveState(rendered);
  const [isRefreshing, startRefresh] = useTransition();
  const shown = useRef(versionOf(rendered));

  // One refresh at a time, however fast the store changes.
  useEffect(() => {
    if (!state || isRefreshing || versionOf(state) === shown.current) return;
    shown.current = versionOf(state);
    startRefresh(() => router.refresh());
  }, [state, isRefreshing, router]);

  const { dot, text, hint } = describe(state);
  return (
    <div role="status" className="ml-auto">
      <button type="button" data-hint={hint} className="flex items-center gap-2 py-1 text-xs text-soft tabular-nums">
        <span className={`size-2 rounded-full ${dot}`} />
        {text}
      </button>
    </div>
  );
}
