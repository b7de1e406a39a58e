import type { CommitFact } from "../../lib/model/facts";
import { hashOf } from "../../lib/util/hash";
import { openingsOf } from "./fix-title";
import { readSubject } from "./subject";

const REVERT =
  /^(?:\[?[A-Z][A-Z0-9]{1,11}-\d{1,7}\]?:? )?(?<verb>[Rr]evert(?:s|ed)?|REVERT|Reapply)(?:\([^)]{0,60}\))?!?:? +(?<rest>.+)/;
/** After a scope only these are reverts: `fix: revert to the old sort` takes back no commit. */
const SCOPED_REVERT = /^reverts? +(?:["“#]|PR |[0-9a-f]{7,64}\b)/i;
const QUOTED = /^["“'](.+)["”'][^"”']*$/;
const NAMED_PR = /(?:(?<![\w/])(?<!\b(?:issue|for|fixes|closes) )#|\b(?:PR|pull request) )(\d{1,9})\b/gi;
const NAMED_HASH = /\b[0-9a-f]{7,64}\b/g;

export const titleKey = (title: string): number => hashOf(title.normalize("NFKC").toLowerCase());

/** What a revert's title says that it takes back. Undefined for any other title. */
export function revertIn(title: string): CommitFact["reverts"] {
  if (!/revert|Reapply/i.test(title)) return undefined;
  const scoped = openingsOf(title).find((opening) => SCOPED_REVERT.test(opening));
  const { verb, rest } = (REVERT.exec(title) ?? REVERT.exec(scoped ?? ""))?.groups ?? {};
  if (!rest) return undefined;
  const quoted = QUOTED.exec(rest)?.[1];
  if (verb === "Reapply" && !quoted) return undefined;
  const target = readSubject(quoted ?? rest);
  const targetTitle = target.title ?? quoted ?? rest;
  // "Revert to the old sort" is a piece of work like any other, so only a quoted title makes the inner one a revert.
  const inner = /["“]/.test(targetTitle) ? revertIn(targetTitle) : undefined;
  const restores = (verb === "Reapply") !== (inner !== undefined && !inner.restores);
  // A number or a hash inside the quotes belongs to the old title, and may be an issue's.
  const ownWords = quoted ? "" : rest;
  const prs = target.pr === undefined ? [...ownWords.matchAll(NAMED_PR)].map(([, pr]) => Number(pr)) : [target.pr];
  return {
    shas: ownWords.match(NAMED_HASH) ?? undefined,
    prs: prs.length ? prs : undefined,
    title: titleKey(targetTitle),
    restores: restores || undefined,
  };
}
