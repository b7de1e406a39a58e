import type { Project, SettingsFact, TableFact } from "../../model";
import { getOrCreate } from "../../util";

/** One content of a table, in force from `at` until the next. */
export type TableVersion = Project["tables"][number] & { at: number };

type Dated = Pick<TableFact, "at" | "changedAt">;

/** Oldest first. A file that was saved again unchanged is no new version. */
function history<Fact extends Dated>(facts: Fact[], contentOf: (fact: Fact) => unknown): (Fact & { at: number })[] {
  const seenAt = (fact: Dated) => fact.changedAt ?? fact.at ?? 0;
  const versions: (Fact & { at: number })[] = [];
  for (const fact of facts.toSorted((a, b) => seenAt(a) - seenAt(b))) {
    const [last, savedAt] = [versions.at(-1), fact.at ?? 0];
    // A restored backup keeps its old modification time, but has held only since it was put back.
    const at = last && savedAt <= last.at ? Math.max(seenAt(fact), last.at) : savedAt;
    if (last && JSON.stringify(contentOf(last)) === JSON.stringify(contentOf(fact))) {
      versions[versions.length - 1] = { ...fact, at: last.at };
    } else versions.push({ ...fact, at });
  }
  return versions;
}

/** The latest where `at` is absent, and the first where it is before them all. */
export const versionAt = <Version extends { at: number }>(versions: Version[], at?: number): Version | undefined =>
  versions.findLast((version) => at === undefined || version.at <= at) ?? versions[0];

const known = new WeakMap<Project, Map<string, TableVersion[]>>();

export function tableVersions(project: Project, form: TableFact["form"], personal = false): TableVersion[] {
  const byForm = getOrCreate(known, project, () => new Map());
  return getOrCreate(byForm, `${form} ${personal}`, () => {
    const facts = project.tables.filter((table) => table.form === form && Boolean(table.personal) === personal);
    // A teammate's copy may lag or lead. The files on this machine are those that an export changes.
    const local = facts.filter((table) => table.root !== null);
    return history(local.length ? local : facts, (table) => table.rows);
  });
}

/** The keys of a project's host settings that bear on routing, by dotted path: `env.CLAUDE_CODE_EFFORT_LEVEL`. */
export function hostSettings(project: Project, host: string, at?: number): SettingsFact["values"] {
  const facts = project.settings.filter((fact) => fact.host === host);
  const versions = history(facts, (fact) => fact.values);
  return versionAt(versions, at)?.values ?? {};
}
