import type { Project } from "../../../lib/model";

export interface Layout {
  showsAll: boolean;
  namesProjects: boolean;
}

/** A part of the audit, which is left out where it has nothing to say. */
export const section = (title: string, lines: string[]): string[] => (lines.length ? ["", title, ...lines] : []);

export const inProject = ({ namesProjects }: Layout, project: Project): string =>
  namesProjects ? ` (${project.name})` : "";

/** The lines of the first few, and a count of the rest. */
export function firstFew<Value>(
  values: Value[],
  most: number,
  { showsAll }: Layout,
  linesOf: (value: Value, index: number) => string[],
  indent = "",
): string[] {
  const shown = showsAll ? values : values.slice(0, most);
  const rest = values.length > shown.length ? [`${indent}and ${values.length - shown.length} more (--all)`] : [];
  return [...shown.flatMap(linesOf), ...rest];
}
