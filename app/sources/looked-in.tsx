import type { SourceKind, Team } from "../../lib/model";
import { dashboard } from "../../server/dashboard";
import { Card, List } from "../components/card";

const OTHER_KINDS: Record<SourceKind, string> = { hooks: "Hook log", workspace: "Workspace", repo: "Repository" };

export const sourceTitle = (kind: SourceKind, { config }: Team): string =>
  config.hosts.find(({ name }) => name === kind)?.title ?? OTHER_KINDS[kind] ?? kind;

export function LookedIn() {
  return (
    <Card title="Where Seatwise looked" flush>
      <List>
        {dashboard().lookedIn.map(({ kind, path }) => (
          <li key={`${kind} ${path}`} className="flex items-baseline gap-4 text-[13px]">
            <span className="w-24 shrink-0 text-soft">{sourceTitle(kind, dashboard().team())}</span>
            <code className="wrap-anywhere">{path}</code>
          </li>
        ))}
      </List>
    </Card>
  );
}
