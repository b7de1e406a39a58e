import type { Command } from "commander";
import { DEFAULT_PORT } from "../server/listen";
import { wholeNumber } from "./options";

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
