import type { SourceKind } from "../../lib/model/evidence";
import type { Team } from "../../lib/model/team";

const OTHER_KINDS: Record<SourceKind, string> = { hooks: "Hook log", workspace: "Workspace", repo: "Repository" };

export const sourceTitle = (kind: SourceKind, { config }: Team): string =>
  config.hosts.find(({ name }) => name === kind)?.title ?? OTHER_KINDS[kind] ?? kind;
