/** A fault that the user can mend. Its message is one whole sentence, shown with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
  /** 2 for a wrong call, 1 for a failure. */
  readonly exitCode: 1 | 2;

  constructor(message: string, exitCode: 1 | 2 = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** By name, because the dashboard and the command line each bundle their own copy of the class. */
export const isUserError = (error: unknown): error is UserError => error instanceof Error && error.name === "UserError";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error ? String(error.code) : undefined;

/** From the operating system, such as `EACCES`. */
export const isSystemError = (error: unknown): boolean => /^E[A-Z]+$/.test(codeOf(error) ?? "");
