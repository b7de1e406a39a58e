import { makeShare, saveShare } from "../../ingest/share/make-share";
import { plural } from "../../lib/text/format";
import { UserError } from "../../lib/util";
import { extentCommand, type ReportingOptions } from "../options";
import { openTeam } from "../session";
import { plain, print } from "../terminal/text";

export const shareCommand = extentCommand(
  "share",
  "Write the facts and rulings to a file, for a teammate or as a backup",
)
  .argument("<file>", "the file to write")
  .action(async (file: string, options: ReportingOptions) => {
    const session = await openTeam(options);
    const { text, selection, decisions, leftOut } = makeShare(session, options, Date.now());
    if (!selection.items.size && !selection.launches.size) {
      throw new UserError("There is no item or launch to share, so no file was written.", 1);
    }
    saveShare(file, text);
    const counts = `${plural(selection.items.size, "item")}, ${plural(selection.launches.size, "launch", "launches")} and ${plural(decisions, "decision")}`;
    print(plain(`Wrote ${counts} to ${file}. Add them to another store with \`seatwise import\`.`));
    if (leftOut.length) {
      const sources = leftOut.map(({ path, reason }) => plain(`  ${path}: ${reason}`));
      throw new UserError(
        ["The file lacks these sources, which hold a value that import would refuse:", ...sources].join("\n"),
        1,
      );
    }
  });
