import { Command, CommanderError } from "commander";
import { codeOf } from "../lib/errors";
import { description, version } from "../package.json";
import { failureOf } from "./failure";
import { printable } from "./terminal/text";

const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./commands/serve")).serveCommand,
  demo: async () => (await import("./commands/demo")).demoCommand,
  report: async () => (await import("./commands/report")).reportCommand,
  retro: async () => (await import("./commands/retro")).retroCommand,
  items: async () => (await import("./commands/items")).itemsCommand,
  launches: async () => (await import("./commands/launches")).launchesCommand,
  audit: async () => (await import("./commands/audit")).auditCommand,
  escape: async () => (await import("./commands/escape")).escapeCommand,
  export: async () => (await import("./commands/export")).exportCommand,
  doctor: async () => (await import("./commands/doctor")).doctorCommand,
  "hook-settings": async () => (await import("./commands/hook-settings")).hookSettingsCommand,
  share: async () => (await import("./commands/share")).shareCommand,
  import: async () => (await import("./commands/import")).importCommand,
  forget: async () => (await import("./commands/forget")).forgetCommand,
};

function throwOnExit(command: Command): void {
  command.exitOverride().showHelpAfterError("(add --help to see the options)").commands.forEach(throwOnExit);
}

async function run(given: string[]): Promise<void> {
  const [first = ""] = given;
  const isBare = !first || (first.startsWith("-") && !/^(?:-h|--help|-V|--version)$/.test(first));
  const args = isBare ? ["serve", ...given] : given;
  const program = new Command("seatwise").description(description).version(version);
  // Only the command that was asked for is loaded, unless help must list them all.
  const asked = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
  for (const [, load] of asked.length ? asked : Object.entries(COMMANDS)) program.addCommand(await load());
  program.command("hook").description("Append the hook payload on standard input to Seatwise's own hook log");
  throwOnExit(program);
  await program.parseAsync(args, { from: "user" });
}

// `seatwise launches | head` closes the pipe, which is no failure.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));

run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const { message, exitCode } = failureOf(error);
  process.stderr.write(`${printable(message)}\n`, () => process.exit(exitCode));
});
