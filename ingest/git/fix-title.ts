const FIX = /^[[(]?(?:fix|fixes|fixed(?!-)|hotfix|bugfix)(?![\p{L}\p{N}_])/iu;
const FIX_BRANCH = /^(?:fix[/-]|hotfix|bugfix)/i;
const TICKET = /^[[(]?(?:[A-Z][A-Z0-9]{1,11}-|#)\d{1,7}\b[\])]?/;
const SCOPE = /^(?:\[[^\]]{1,60}\]|\([^)]{1,60}\)|:\w{1,30}:|[\w@./,-]{1,60}(?:\([^)]{0,60}\))?:(?=\s))/;
/** `docs: fix a typo` has a type of its own, where `cart: fix the total` has a scope. */
const OTHER_TYPE = /^(?:feat|feature|docs?|style|refactor|perf|tests?|build|ci|chore|revert)(?:\([^)]{0,60}\))?!?:/i;
const SEPARATOR = /^[^\p{L}\p{N}[(#@.:]*(?::\s+)?/u;
const MOST_PREFIXES = 4;

/** The title, then what is left of it after each ticket or scope that opens it. */
export function openingsOf(title: string): string[] {
  const openings: string[] = [];
  let rest = title;
  for (let count = 0; count <= MOST_PREFIXES; count++) {
    rest = rest.replace(SEPARATOR, "");
    const ticket = TICKET.exec(rest);
    if (!ticket) openings.push(rest);
    const prefix = ticket ?? SCOPE.exec(rest);
    if (!prefix) break;
    rest = rest.slice(prefix[0].length);
  }
  return openings;
}

const isFixTitle = (title: string) =>
  FIX.test(openingsOf(title).find((rest) => FIX.test(rest) || OTHER_TYPE.test(rest)) ?? "");

export const isFix = (title: string, branch = ""): boolean => isFixTitle(title) || FIX_BRANCH.test(branch);
