import type { History, Output } from "../../lib/model";

/** Its commits stay, and it no longer vouches for what followed them. */
export function putGone({ commits: _commits, ...history }: History, output: Output): void {
  output.fact("history", { ...history, isGone: true }, 0);
}
