import { codeOf, isSystemError, isUserError, messageOf } from "./errors";

const KNOWN: [sign: RegExp, sentence: string][] = [
  [
    /^(?:SQLITE_FULL|ENOSPC|EDQUOT|SQLITE_IOERR_(?:WRITE|SHMSIZE|FSYNC|TRUNCATE))/,
    "The store could not be written, most likely because the disk is full. Nothing in it was lost: free some space and run again.",
  ],
  [
    /^SQLITE_(?:CORRUPT|NOTADB)/,
    "The store is damaged, and was left as it is. Move it aside, or name another with --db, then import your last share file.",
  ],
  [/^SQLITE_BUSY/, "Another program has kept the store locked for a minute. Close it and run again."],
  [
    /^SQLITE_(?:READONLY|CANTOPEN)/,
    "The store cannot be opened for writing. Check its permissions, or name another with --db.",
  ],
  [
    /Could not locate the bindings file|NODE_MODULE_VERSION|better_sqlite3\.node/,
    "SQLite's binding is missing or was built for another Node: run `npm rebuild better-sqlite3` where Seatwise is installed (with npm 12, after `npm install-scripts approve better-sqlite3`).",
  ],
];

/** One sentence for what a user can mend. Anything else is our fault, and keeps its stack for the bug report. */
export function explainFailure(error: unknown): { message: string; exitCode: number } {
  if (isUserError(error)) return error;
  const [code, message] = [codeOf(error) ?? "", messageOf(error)];
  const known = KNOWN.find(([sign]) => sign.test(code) || sign.test(message))?.[1];
  return {
    message: known ?? (isSystemError(error) || !(error instanceof Error) ? message : (error.stack ?? message)),
    exitCode: 1,
  };
}
