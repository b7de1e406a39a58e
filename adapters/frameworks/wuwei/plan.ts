import { entriesOf, readJson } from "../../../ingest/read/files";
import type { DocumentReader, ItemStatus } from "../../../lib/model";
import { findMentions, normaliseOrigin, parsePullRequest } from "../../../lib/text/mentions";
import { countOf, labelOf, listOf, textOf, timeOf, typedNameOf } from "../../../lib/util";

const STATUSES: ItemStatus[] = ["open", "done", "parked", "dropped"];

export const planReader: DocumentReader = {
  name: "wuwei-plan",
  version: 1,
  read({ found, output }) {
    const readAt = Date.now();
    for (const entry of entriesOf(readJson(found.path), "items")) {
      const id = typedNameOf(entry.id);
      // A reply is a message that is owed, not work.
      if (!id || entry.kind === "reply") continue;
      const why = textOf(entry.why);
      const prs = listOf(entry.prs).flatMap((pr) => parsePullRequest(typedNameOf(pr) ?? `${countOf(pr)}`) ?? []);
      output.fact(
        id.toLowerCase(),
        {
          kind: "item",
          via: "plan",
          id,
          at: timeOf(entry.changed) ?? timeOf(entry.added),
          title: labelOf(entry.title),
          tier: typedNameOf(entry.tier)?.toLowerCase(),
          status: STATUSES.find((status) => status === typedNameOf(entry.status)?.toLowerCase()),
          repo: normaliseOrigin(typedNameOf(entry.repo) ?? ""),
          prs: prs.length ? prs : undefined,
          why: why ? findMentions(why, { everyWord: true }) : undefined,
        },
        readAt,
      );
    }
  },
};
