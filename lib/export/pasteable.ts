// The exports that are pasted into a file or a shell: the evidence as comments, then the change.

import { modelsAfter, modelsCommand, modelsToml } from "../../adapters/frameworks/wuwei/export";
import type { Proposal } from "../reports/rule/proposal";
import { classNameOf, sentencesOf, titleOf } from "../reports/rule/wording";
import { isPresent, unique } from "../util/collections";
import { UserError } from "../util/errors";
import type { Change } from "./changes";
import { patchOf } from "./patch";
import { fileKey, isWuweiRow, type TableFiles } from "./target";

export interface Printed {
  text: string;
  /** For the reader, beside the text. Not escaped. */
  notes: string[];
}

/** Some shells run a pasted comment, so nothing stays in it that a shell would act on. */
const comment = (text: string) =>
  `# ${text.replaceAll("'", "’").replace(/\$(?!\d)|[^\p{L}\p{N} $.,:%/_’→-]/gu, " ")}\n`;

const evidenceOf = (proposal: Proposal) => [titleOf(proposal), ...sentencesOf(proposal)].map(comment).join("");

function requireOneProject(proposals: Proposal[]): void {
  const projects = unique(proposals.map(({ project }) => project.id));
  if (projects.length > 1) {
    throw new UserError(
      `These changes belong to ${projects.length} projects: pick one with --project (${projects.join(", ")}).`,
    );
  }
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
    text: included.map(({ proposal }) => evidenceOf(proposal)).join("#\n") + edits.map(patchOf).join(""),
    notes,
  };
}

const ROWS_UNSEEN =
  "WUWEI's config.toml could not be read. This replaces the whole key, so check that your rows are in it.";
const REWRITES = "This command rewrites config.toml without its comments and unknown keys. The patch keeps them.";
const NO_COMMAND = "A row of your models key cannot be passed to wuwei config models. Export a patch, which keeps it.";

/** WUWEI's whole `models` key, with the rows that the user already has. */
export function asModels(form: "toml" | "command", proposals: Proposal[], files: TableFiles): Printed {
  const notes = proposals
    .filter((proposal) => !isWuweiRow(proposal))
    .map(
      (proposal) =>
        `${classNameOf(proposal)} is ready, but is no row of WUWEI's table. Export it as patch or markdown.`,
    );
  const [first, ...others] = proposals.filter(isWuweiRow);
  if (!first) return { text: "", notes };
  const rows: [Proposal, ...Proposal[]] = [first, ...others];
  requireOneProject(rows);
  const file = files.get(fileKey(first));
  const change = (form === "toml" ? modelsToml : modelsCommand)(modelsAfter(rows, file));
  if (!change) return { text: "", notes: [...notes, NO_COMMAND] };
  const warnings = [...(file ? [] : [ROWS_UNSEEN]), ...(form === "command" ? [REWRITES] : [])];
  return { text: [...rows.map(evidenceOf), ...warnings.map(comment)].join("#\n") + change, notes };
}
