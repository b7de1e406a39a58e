// The traces that a review by a person or a bot leaves in commits, commands and prompts.

const REVIEWER = /(?:code[ -]|pr |peer )?review(?:er'?s?)?|pr|mr|copilot|bugbot|coderabbit(?:ai)?|greptile|codex/
  .source;
const REMARKS = /feedback|comments?|findings?|suggestions?|nits?|remarks/.source;
const ANSWERS = /address|appl(?:y|ie)|respond|resolv|incorporat|implement|fix|handl/.source;
const ANSWERING_SUBJECTS = [
  // "Address the remaining PR feedback", and not "Add a box for review comments".
  `\\b(?:${ANSWERS})\\w* (?:[\\w#'-]+ ){0,3}(?:${REVIEWER}) (?:${REMARKS})\\b(?! (?:parser|parsing|endpoint|command|page|ui|api)\\b)`,
  `\\baddress\\w* (?:[\\w#'-]+ ){0,3}(?:review|${REMARKS})\\b`,
  `^(?:\\w+(?:\\([^)]*\\))?: )?(?:(?:more|some|minor|final) )?(?:(?:${REVIEWER}) ){1,2}(?:${REMARKS}|fix(?:es|ups?)|changes)\\b`,
  `\\b(?:per|from|after|based on) (?:the )?(?:(?:code|pr|peer|copilot|bugbot) review|(?:${REVIEWER}) (?:${REMARKS})|review$)`,
  "^apply suggestions? from ",
].map((source) => new RegExp(source, "i"));

export const answersReview = (subject: string): boolean => ANSWERING_SUBJECTS.some((form) => form.test(subject));

const READS_COMMENTS =
  /\bgh api [^\n|;&]{0,200}(?:pulls\/(?:\d+\/)?(?:comments|reviews)|reviewThreads)|\bgh pr view [^\n|;&]{0,200}(?:--comments|--json [\w,]{0,200}(?:comments|[rR]eviews))|\bglab mr view [^\n|;&]{0,200}--comments/;
/** Answering a comment names the same address. */
const WRITES_COMMENT = /\/replies\b|(?:-X|--method) ?(?:POST|PATCH|PUT|DELETE)|\s-[fF] ["']?body=|\bmutation\b/;

export const fetchesReview = (command: string): boolean =>
  READS_COMMENTS.test(command) && !WRITES_COMMENT.test(command);

/** For a tool of a forge's connector, by its name. */
export const isReviewTool = (tool: string): boolean =>
  /(?:get|list|fetch)\w{0,12}(?:pull_request|pr|merge_request)_(?:review|comment|discussion|thread)/i.test(tool);

const GRADE =
  /^[\s>*#-]{0,8}(?:\d{1,2}[.)] )?\**(?:(?:critical|high|medium|low) severity\b|severity\**: ?\**(?:critical|high|medium|low|major|minor)\b|\[(?:P[0-3]|critical|high|medium|major|blocker)\]|(?:P[0-3]|critical|major|high|medium)\**(?::| [—–-]) [^\n]{0,300}\w\.\w{1,4}\b)/im;
/** A plan quotes the findings that were pasted before it. */
const SEARCHED = 4000;

export const pastesFindings = (prompt: string): boolean => GRADE.test(prompt.slice(0, SEARCHED));
