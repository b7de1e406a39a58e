import type { LinkKind } from "../../lib/model";

export const LINKED_BY: Record<LinkKind, string> = {
  correction: "the steward's correction",
  ledger: "the ledger",
  verdict: "a verdict that it gave",
  brief: "the Item line of its brief",
  report: "the Item line of its report",
  marker: "its framework's marker",
  description: "the id in its description",
  mention: "the id in its brief",
  commit: "a commit that it made",
  lines: "the lines that it wrote",
  branch: "its branch or pull request",
  parent: "its parent's item",
};
