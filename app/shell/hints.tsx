"use client";
import { useEffect, useState } from "react";

const WIDTH = 280;
const MARGIN = 8;

/**
 * The one tooltip, for whatever carries `data-hint`. It floats over the page so that no scrolling table clips it,
 * and a thousand hints cost no more script than one.
 */
export function Hints() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const show = ({ target }: Event) =>
      setAnchor(target instanceof Element ? target.closest<HTMLElement>("[data-hint]") : null);
    for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, show, options);
    document.addEventListener("scroll", () => setAnchor(null), options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && setAnchor(null), options);
    return () => listening.abort();
  }, []);

  useEffect(() => {
    anchor?.setAttribute("aria-describedby", "hint");
    return () => anchor?.removeAttribute("aria-describedby");
  }, [anchor]);

  if (!anchor?.isConnected) return null;
  const box = anchor.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(box.left, document.documentElement.clientWidth - WIDTH - MARGIN));
  const side = box.top > innerHeight / 2 ? { bottom: innerHeight - box.top + MARGIN } : { top: box.bottom + MARGIN };
  return (
    <div
      id="hint"
      role="tooltip"
      style={{ left, maxWidth: WIDTH, ...side }}
      className="pointer-events-none fixed z-50 rounded-lg bg-ink px-3 py-2 text-xs leading-relaxed text-card shadow-lg print:hidden"
    >
      {anchor.dataset.hint}
    </div>
  );
}
