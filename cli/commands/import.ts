import { importShare } from "../../ingest/share/import-share";
import { readShare } from "../../ingest/share/read-share";
import { stopDueTrials } from "../../ingest/trials/trials";
import { plural } from "../../lib/text/format";
import { type SourceOptions, sourceCommand } from "../options";
import { openSession } from "../session";
import { plain, print } from "../terminal/text";

export const importCommand = sourceCommand("import", "Add a teammate's share file, or restore a backup")
  .argument("<file>", "a file that `seatwise share` wrote")
  .option("--restore", "it is your own backup from another machine or store: forget what was forgotten there")
  .action(async (file: string, options: SourceOptions & { restore?: boolean }) => {
    const share = readShare(file);
    const session = await openSession(options);
    const { store, config } = session;
    const { sources, decisions, hasForgotten, forgetsElsewhere } = importShare(store, share, config, {
      isOwn: options.restore,
    });
    stopDueTrials(session);
    const added = `Added records of ${plural(sources, "source")} and ${plural(decisions, "decision")} from ${file}.`;
    print(
      plain(
        sources || decisions
          ? `${added} They count wherever no source option limits the report.`
          : `${file} holds nothing new.`,
      ),
      hasForgotten ? "Work that was forgotten here was left out." : [],
      forgetsElsewhere
        ? "Some work was forgotten where this file was made. If it is your own backup, import it with --restore to forget that here too."
        : [],
    );
  });
