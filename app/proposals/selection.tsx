"use client";
import { createContext, type ReactNode, startTransition, use, useOptimistic } from "react";
import { useChangeAddress } from "../components/select";

const Picked = createContext({ ids: [] as string[], choose(_ids: string[]) {} });

/** Keeps the picked proposals in the address, and shows a pick before the server has answered. */
export function Selection({ picked, children }: { picked: string[]; children: ReactNode }) {
  const change = useChangeAddress();
  const [ids, show] = useOptimistic(picked);
  const choose = (chosen: string[]) =>
    startTransition(() => {
      show(chosen);
      change({ pick: chosen.join(" ") || "none" });
    });
  return <Picked value={{ ids, choose }}>{children}</Picked>;
}

export function Pick({ id, title }: { id: string; title: string }) {
  const { ids, choose } = use(Picked);
  return (
    <label className="button cursor-pointer">
      <input
        type="checkbox"
        checked={ids.includes(id)}
        onChange={({ target }) => choose(target.checked ? [...ids, id] : ids.filter((other) => other !== id))}
      />
      Export<span className="sr-only"> {title}</span>
    </label>
  );
}
