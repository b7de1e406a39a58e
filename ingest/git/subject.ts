// How each forge words the commit that lands a pull request.

export interface Subject {
  title?: string;
  pr?: number;
  branch?: string;
  /** The title is not in the subject: the body opens with it. */
  titleFollows?: boolean;
}

const FORMS: [form: RegExp, titleFollows: boolean][] = [
  // GitHub
  [/^Merge pull request #(?<pr>\d{1,9})(?: (?:in \S+ )?from (?:[^\s/]+\/)?(?<branch>\S+))?/, true],
  // Gitea and Forgejo
  [/^Merge pull request '(?<title>.+)' \(#(?<pr>\d{1,9})\) from (?:[^\s:]+:)?(?<branch>\S+)/, false],
  // Bitbucket
  [/^Merged in (?<branch>\S+) \(pull request #(?<pr>\d{1,9})\)/, true],
  // Azure DevOps
  [/^Merged PR (?<pr>\d{1,9}): (?<title>.+)/, false],
  // GitLab
  [/^Merge branch '(?<branch>[^']+)' into '/, true],
  // Git itself
  [/^Merge remote-tracking branch '[^'/]+\/(?<branch>[^']+)'/, false],
  [/^Merge branch '(?<branch>[^']+)'/, false],
  // A squash, and the title that Bitbucket quotes in a revert
  [/^(?<title>.+)\((?:pull request )?#(?<pr>\d{1,9})\)$/, false],
];

export function readSubject(subject: string): Subject {
  for (const [form, titleFollows] of FORMS) {
    const groups = form.exec(subject)?.groups;
    if (!groups) continue;
    const pr = groups.pr ? Number(groups.pr) : undefined;
    return { title: groups.title?.trim(), pr, branch: groups.branch, titleFollows };
  }
  return { title: subject };
}
