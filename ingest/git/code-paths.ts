// Which files can hold code lines, by their paths.

const anyOf = (...patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");

const NOT_CODE = new RegExp(
  anyOf(
    // Tests and fixtures
    /(?:^|\/)(?:tests?|specs?|e2e|cypress|testdata|test[-_]data|fixtures?|snapshots|mocks|__\w{1,20}__)\//,
    /(?:^|[/._-])(?:tests?|spec|stories|fixtures?)\.[\w.]{1,20}$|(?:^|\/)(?:test_[^/]*|conftest\.py)$|\.tests?\/|\.(?:snap|golden|bats|feature)$/,
    // Docs
    /^(?:docs?|documentation)\/|(?<!\b(?:src|app|lib))\/docs\/|(?:^|\/)\.changeset\/|\.(?:md|mdx|markdown|rst|adoc)$|(?<!cmakelists|requirements)\.txt$/,
    // Lockfiles
    /[.-]lock(?:b|file|\.json|\.ya?ml|\.hcl)?$|(?:^|\/)(?:go\.(?:work\.)?sum|npm-shrinkwrap\.json|package\.resolved)$/,
    // Generated and vendored files
    /(?:^|\/)(?:dist|vendor|node_modules|third[-_]party|generated|\.next)\/|^(?:build|out|coverage)\//,
    /[._](?:min|gen|generated|pb|pb2|pb2_grpc|g|freezed|designer)\.\w{1,8}$|\.(?:map|svg)$/,
    // Agents' own records
    /(?:^|\/)\.(?:wuwei|anti-hall|claude\/state)\//,
  ),
  "i",
);

// These go by case, because `Latest.java` is no test and `bin/news` is no doc.
const BARE_DOC = /(?:^|\/)(?:README|CHANGELOG|CHANGES|HISTORY|NEWS|LICEN[CS]E|NOTICE|AUTHORS|COPYING)$/;
const TEST_CLASS = /[a-z0-9](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|swift|php)$/;

export const mayHoldCode = (path: string): boolean => ![NOT_CODE, BARE_DOC, TEST_CLASS].some((kind) => kind.test(path));
