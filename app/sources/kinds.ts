import type { SourceKind } from "../../lib/evidence";

export const SOURCE_NAMES: Record<SourceKind, string> = {
  claude: "Claude Code",
  codex: "Codex",
  grok: "Grok Build",
  cursor: "Cursor",
  hooks: "Hook log",
  workspace: "Workspace",
  repo: "Repository",
};
