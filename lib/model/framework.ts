// What Seatwise must know of a set of conventions for teams. Each folder of `adapters/frameworks/` fills this in.

import type { Report } from "./facts";
import type { Finding } from "./finding";
import type { Item } from "./item";
import type { Launch, RecordedLaunch, Role, SeatedLaunch } from "./launch";
import type { Project } from "./project";
import type { Records } from "./reader";
import type { Table } from "./table";
import type { Dialect } from "./vocabulary";

export interface Framework {
  name: string;
  /** Its own folder in a workspace. */
  folder?: string;
  /** That folder marks a workspace, which may hold several repositories side by side. */
  marksWorkspace?: boolean;
  records?: Records;
  dialect?: Dialect;
  /** Whether a project follows it. By default, where one of its readers found something there. */
  isUsedBy?(launches: readonly RecordedLaunch[]): boolean;
  /** Whether a launch follows it, whatever the rest of its project does. */
  claims?(launch: RecordedLaunch): boolean;
  seats?: {
    /** The seat and role that it gave the launch outright, in a loop of building and reviewing. */
    assigned?(launch: RecordedLaunch): { seat: string; role: Role } | undefined;
    /** They may edit a plan or quote a verdict, and neither build nor gate. */
    advisers?: string[];
    /** The role of a seat whose name tells none. By default it follows from what the launch did. */
    roleOfUnnamed?(launch: RecordedLaunch): Role | undefined;
    /** Every item must pass a gate, so one with no verdict has no count of rounds. */
    requiresGate?: boolean;
    /** Its sessions never build, whatever they edit. */
    sessionsOnlyDirect?: boolean;
  };
  links?: {
    /** The id of a known item, or the branch that is the item, where no brief or report names one. */
    findItem?(launch: SeatedLaunch, session: SeatedLaunch | undefined): { id?: string; branch?: string } | undefined;
    /** The branch that its conventions give the launch's item. It is asked of every launch in its projects. */
    findBranch?(launch: SeatedLaunch): string | undefined;
    discardsVerdict?(launch: SeatedLaunch, report: Report): boolean;
  };
  table?: Table;
  /** Which gates must run on another model than the builder (by default, any one), and what to do where none did. */
  diversity?: { seats?: string[]; remedy?: string };
  /** Its own rules. Each is asked only of launches, items and projects that follow it. */
  checks?: {
    launch?(launch: Launch): Finding[];
    item?(item: Item): Finding[];
    project?(project: Project, items: Item[]): Finding[];
  };
}

/** A team with no conventions. */
export const NO_FRAMEWORK: Framework = { name: "plain" };
