import type { SourceKind } from "../../lib/model/evidence";

export const SOURCE_NAMES: Record<SourceKind, string> = {
  claude: "Claude Code",
  codex: "Codex",
  grok: "Grok Build",
  cursor: "Cursor",
  hooks: "Hook log",
  workspace: "Workspace",
  repo: "Repository",
};
