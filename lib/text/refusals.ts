// A reviewer's refusal in free prose. It is too loose to be a verdict, but enough to doubt a PASS that may be quoted.

const SIGN_OFF =
  "approv(?:e|ing)|accept(?:ing)? (?:this|it)|sign(?:ing)? (?:this |it )?off|merg(?:e|ing)|ship(?:ping)?";

/** In the present tense only, since a second review may tell of its first. */
const REFUSALS = [
  `\\b(?:cannot|can ?not|can['’]t|won['’]t|will not|do not|don['’]t|(?:am|['’]m) not|unable to|refuse to) (?:yet )?(?:${SIGN_OFF}|pass this|recommend merging)\\b`,
  "\\b(?:cannot|can['’]t|must not|should not|shouldn['’]t) (?:be (?:approved|accepted|merged|shipped)|merge|ship|land)\\b",
  "\\b(?:is not|isn['’]t) (?:yet )?(?:approved|mergeable|(?:ready|safe) (?:to|for) (?:merge|ship))\\b",
  "\\bI(?: am|['’]m)? (?:reject(?:ing)?|request(?:ing)? changes|block(?:ing)? this)\\b",
  "no (?:puedo aprobar|apruebo)|não (?:posso aprovar|aprovo)|ne peux pas (?:l['’])?approuver|non posso approvar",
  "nicht (?:freigeben|genehmigen)|не могу (?:одобрить|принять)",
  "(?:不能|无法|無法|不予)(?:批准|通过|通過|合并)|承認できません|承認しません|승인할 수 없",
];
const REFUSAL = new RegExp(REFUSALS.join("|"), "i");

export const isRefusal = (line: string): boolean => REFUSAL.test(line.replace(/[*_]/g, ""));
