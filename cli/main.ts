import { createRequire } from "node:module";
import { join } from "node:path";
import { Command, type CommanderError } from "commander";
import { PACKAGE_ROOT } from "../db/package-root";
import { codeOf } from "../lib/util";
import { explainFailure } from "../lib/util/failure";
import { description, version } from "../package.json";
import { COMMAND_NAMES } from "./command-names";
import { printable } from "./terminal/text";

/** Each command is a bundle of its own, so that none pays for parsing the others' libraries. */
function load(name: string): Command[] {
  const file = join(PACKAGE_ROOT, "dist", `${name}.cjs`);
  return Object.values(createRequire(file)(file) as Record<string, Command>);
}

function throwOnExit(command: Command): void {
  command.exitOverride().showHelpAfterError("(add --help to see the options)").commands.forEach(throwOnExit);
}

async function run(given: string[]): Promise<void> {
  const [first = ""] = given;
  const isBare = !first || (first.startsWith("-") && !/^(?:-h|--help|-V|--version)$/.test(first));
  const args = isBare ? ["serve", ...given] : given;
  const program = new Command("seatwise").description(description).version(version).enablePositionalOptions();
  const asked = COMMAND_NAMES.filter((name) => name === args[0]);
  for (const command of (asked.length ? asked : COMMAND_NAMES).flatMap(load)) program.addCommand(command);
  program.command("hook").description("Append the hook payload on standard input to Seatwise's own hook log");
  throwOnExit(program);
  await program.parseAsync(args, { from: "user" });
}

// `seatwise launches | head` closes the pipe, which is no failure.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));

run(process.argv.slice(2)).catch((error: unknown) => {
  if (codeOf(error)?.startsWith("commander.")) {
    process.exitCode = (error as CommanderError).exitCode === 0 ? 0 : 2;
    return;
  }
  const { message, exitCode } = explainFailure(error);
  process.stderr.write(`${printable(message)}\n`, () => process.exit(exitCode));
});
