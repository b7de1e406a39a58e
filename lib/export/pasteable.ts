// The exports that are pasted into a file or a shell: the evidence as comments, then the change.

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { tieredRowsOf } from "../model";
import type { Proposal } from "../reports/rule/proposal";
import { classNameOf, explainProposal, titleOf } from "../reports/rule/wording";
import { isPresent, UserError, unique } from "../util";
import { type Change, type FileEdit, fileKey, type TableFiles } from "./changes";

export interface Printed {
  text: string;
  /** For the reader, beside the text. Not escaped. */
  notes: string[];
}

/** Some shells run a pasted comment, so nothing stays in it that a shell would act on. */
const comment = (text: string) =>
  `# ${text.replaceAll("'", "’").replace(/\$(?!\d)|[^\p{L}\p{N} $.,:%/_’→-]/gu, " ")}\n`;

const evidenceOf = (proposal: Proposal) => [titleOf(proposal), ...explainProposal(proposal)].map(comment).join("");

function requireOneProject(proposals: Proposal[]): void {
  const projects = unique(proposals.map(({ project }) => project.id));
  if (projects.length > 1) {
    throw new UserError(
      `These changes belong to ${projects.length} projects: pick one with --project (${projects.join(", ")}).`,
    );
  }
}

/** With no `diff --git` line, git takes the paths from where it runs, so a workspace may lie below its repository's top. */
export function writePatch({ path, before, after }: FileEdit): string {
  const [from, options] = [
    before === null ? "/dev/null" : `a/${path}`,
    { context: 3, headerOptions: FILE_HEADERS_ONLY },
  ];
  return createTwoFilesPatch(from, `b/${path}`, before ?? "", after, undefined, undefined, options);
}

export function asPatch(changes: Change[]): Printed {
  requireOneProject(changes.filter(({ edit }) => edit).map(({ proposal }) => proposal));
  const folder = changes.find(({ edit }) => edit?.folder)?.edit?.folder ?? null;
  const included = changes.filter(({ edit }) => edit && (edit.folder ?? folder) === folder);
  const notes = changes.flatMap((change) => {
    const { proposal, edit, advice } = change;
    const name = classNameOf(proposal);
    if (edit && !included.includes(change))
      return [`${name}: its file is in another folder. Export it alone, with --seat.`];
    return advice ? [`${name}: ${advice.sentence}`, ...(advice.lines?.trimEnd().split("\n") ?? [])] : [];
  });
  if (included.length) notes.push(`Apply it with git apply, in ${folder ?? "the project's folder"}.`);
  const edits = unique(included.map(({ edit }) => edit).filter(isPresent));
  return {
    text: included.map(({ proposal }) => evidenceOf(proposal)).join("#\n") + edits.map(writePatch).join(""),
    notes,
  };
}

/** A workspace's own rows after the changes, as its framework takes them. */
export function asModels(form: "toml" | "command", proposals: Proposal[], files: TableFiles): Printed {
  const notes = proposals
    .filter(({ row }) => !tieredRowsOf(row))
    .map((one) => `${classNameOf(one)} is ready, but its table has no ${form} form. Export it as patch or markdown.`);
  const [first, ...others] = proposals.filter(({ row }) => tieredRowsOf(row));
  if (!first?.row.table.tiered) return { text: "", notes };
  const rows: [Proposal, ...Proposal[]] = [first, ...others];
  requireOneProject(rows);
  const { text, warnings } = first.row.table.tiered.print(form, rows, files.get(fileKey(first)));
  if (!text) return { text: "", notes: [...notes, ...warnings] };
  return { text: [...rows.map(evidenceOf), ...warnings.map(comment)].join("#\n") + text, notes };
}
