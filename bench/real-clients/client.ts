import type { Api } from "./mock";

/** A real client, scripted to build one item, draw a FIX, mend it and pass. */
export interface Client {
  /** Its program, and the source option that reads its records. */
  name: "claude" | "codex";
  api: Api;
  /** By their path under the home folder. `hooks` is what `seatwise hook-settings` printed. */
  files(setup: { address: string; project: string; hooks: object }): Record<string, string>;
  environment(address: string): Record<string, string>;
  arguments: string[];
}

export const ITEM = "SHOP-12";
export const BRIEFS = { builder: `Item: ${ITEM}\nAdd the coupon field.`, reviewer: `Item: ${ITEM}\nJudge the change.` };
export const REVIEWS = [
  `Verdict: FIX\nItem: ${ITEM}\nHead: 1111111a\n\nAn expired coupon is accepted.`,
  `Verdict: PASS\nItem: ${ITEM}\nHead: 2222222b`,
];
