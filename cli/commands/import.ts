import { importShare } from "../../ingest/share/import-share";
import { readShare } from "../../ingest/share/read-share";
import { plural } from "../../lib/text/format";
import { type SourceOptions, sourceCommand } from "../options";
import { openSession } from "../session";
import { plain, print } from "../terminal/text";

export const importCommand = sourceCommand("import", "Add a teammate's share file, or restore a backup")
  .argument("<file>", "a file that `seatwise share` wrote")
  .action(async (file: string, options: SourceOptions) => {
    const share = readShare(file);
    const { store, config } = await openSession(options);
    const { sources, decisions, hasForgotten } = importShare(store, share, config);
    const added = `Added records of ${plural(sources, "source")} and ${plural(decisions, "decision")} from ${file}.`;
    print(
      plain(
        sources || decisions
          ? `${added} They count wherever no source option limits the report.`
          : `${file} holds nothing new.`,
      ),
      hasForgotten ? "Work that was forgotten here was left out." : [],
    );
  });
