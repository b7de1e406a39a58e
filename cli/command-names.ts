/** Each is a file in `commands/` that exports one command. Help lists them in this order. */
export const COMMAND_NAMES = [
  "serve",
  "demo",
  "report",
  "retro",
  "items",
  "launches",
  "audit",
  "escape",
  "trial",
  "run",
  "export",
  "doctor",
  "hook-settings",
  "share",
  "import",
  "forget",
];
