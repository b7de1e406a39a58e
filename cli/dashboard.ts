import type { Command } from "commander";
import type { Addresses } from "../server/secret";
import { DEFAULT_PORT } from "../server/server";
import { wholeNumber } from "./options";
import { print } from "./terminal/text";

export interface ServeOptions {
  port?: number;
  open: boolean;
}

const HIGHEST_PORT = 65_535;

export const withServeOptions = (command: Command): Command =>
  command
    .option(
      "--port <number>",
      `the port on 127.0.0.1 (default: ${DEFAULT_PORT}, or a free one)`,
      wholeNumber(HIGHEST_PORT),
    )
    .option("--no-open", "do not open a browser");

/** Says where the dashboard is and, at a terminal, opens it. */
export async function announce(name: string, { printed, opened }: Addresses, options: ServeOptions): Promise<void> {
  print(`${name} is at ${printed}`, "Press Ctrl+C to stop.");
  // Without a browser to open, the address above is all that is needed.
  if (options.open && process.stdout.isTTY) await (await import("open")).default(opened).catch(() => undefined);
}
