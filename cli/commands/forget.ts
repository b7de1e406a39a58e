import { createInterface } from "node:readline/promises";
import { loadDecisions, loadTeam } from "../../db/queries/team";
import { trialFilePath } from "../../ingest/config/folders";
import { forget } from "../../ingest/share/forget";
import { forgetTrials } from "../../ingest/trials/trials";
import { parseFilter } from "../../lib/model";
import { findForgotten, previewForgetting } from "../../lib/share/forgotten";
import { makeTombstone } from "../../lib/share/tombstone";
import { UserError } from "../../lib/util";
import { extentCommand, type ReportingOptions } from "../options";
import { openTeam } from "../session";
import { plain, print } from "../terminal/text";

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) throw new UserError("Nothing was removed: add --yes to go ahead.");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl+C and Ctrl+D reject, and mean no.
  const answer = await terminal.question("Forget it for good? [y/N] ").catch(() => "");
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new UserError("Nothing was removed.", 1);
}

export const forgetCommand = extentCommand("forget", "Remove a project or a period from the store for good")
  .option("--yes", "do not ask first")
  .action(async ({ project, since, until, ...options }: ReportingOptions & { yes?: boolean }) => {
    if (!project && !since && !until) throw new UserError("Say what to forget, with --project, --since or --until.");
    const { store, config } = await openTeam(options);
    // Source options say what to read first. What is forgotten goes from the whole store.
    const team = loadTeam(store, null, config);
    const filter = parseFilter({ project, since, until, tz: options.tz }, team);
    const tombstone = makeTombstone(team, filter, Date.now());
    const decisions = loadDecisions(store);
    print(previewForgetting(team, filter, findForgotten(team, [tombstone]), decisions).map(plain));
    if (!options.yes) await confirm();
    if (filter.project && !filter.period) forgetTrials(trialFilePath(), filter.project);
    if (!forget(store, config, tombstone)) {
      throw new UserError(
        "It is forgotten, but another program is reading the store and keeps old pages alive. The next command erases them.",
        1,
      );
    }
    print("Forgotten. Earlier backups still hold it, so replace them with `seatwise share`.");
  });
