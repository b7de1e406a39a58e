import type { Project, SettingsFact, TableFact } from "../../model";
import { getOrCreate, groupBy } from "../../util";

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

/** Of the table at the project's top, or else of the one in the user's home or `within` a folder below the top. */
export function tableVersions(
  project: Project,
  form: TableFact["form"],
  personal = false,
  within = "",
): TableVersion[] {
  const byPlace = getOrCreate(known, project, () => new Map());
  return getOrCreate(byPlace, `${form} ${personal} ${within}`, () => {
    const facts = project.tables.filter(
      (table) => table.form === form && Boolean(table.personal) === personal && (table.within ?? "") === within,
    );
    // A teammate's copy may lag or lead. The files on this machine are those that an export changes.
    const local = facts.filter((table) => table.root !== null);
    return history(local.length ? local : facts, (table) => table.rows);
  });
}

type SettingsVersion = SettingsFact & { at: number };
type SettingsPlace = Pick<SettingsFact, "within" | "local" | "personal">;

const knownSettings = new WeakMap<Project, Map<string, SettingsVersion[]>>();
const placeKey = (host: string, { within = "", local = false, personal = false }: SettingsPlace) =>
  `${host} ${local} ${personal} ${within}`;

/** The keys of one settings file that bear on routing, by dotted path. By default it is the project's shared file. */
export function hostSettings(
  project: Project,
  host: string,
  at?: number,
  place: SettingsPlace = {},
): SettingsFact["values"] {
  const byPlace = getOrCreate(knownSettings, project, () => {
    const files = [...groupBy(project.settings, (fact) => placeKey(fact.host, fact))];
    return new Map(files.map(([key, facts]) => [key, history(facts, (fact) => fact.values)]));
  });
  return versionAt(byPlace.get(placeKey(host, place)) ?? [], at)?.values ?? {};
}
