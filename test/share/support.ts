import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ADAPTERS } from "../../adapters";
import { loadTeam } from "../../db/queries/team";
import { openStore } from "../../db/store";
import { addDecisions } from "../../db/writes/add-decisions";
import { writeTeam } from "../../demo/write-team";
import { givenRoots } from "../../ingest/find/roots";
import { ingest } from "../../ingest/ingest";
import { forget } from "../../ingest/share/forget";
import { importShare } from "../../ingest/share/import-share";
import { makeShare } from "../../ingest/share/make-share";
import { readShare } from "../../ingest/share/read-share";
import { parseFilter } from "../../lib/model";
import { makeRuling } from "../../lib/reports/decisions";
import { makeTombstone } from "../../lib/share/tombstone";
import { DEFAULT_CONFIG } from "../support/config";
import { tempFolder, writeFiles } from "../support/seatwise";

/** After all that the invented teams did. */
export const NOW = Date.UTC(2027, 0, 1);

export function smallTeam(options = {}) {
  const { claude, workspace, repo } = writeTeam({ folder: tempFolder(), items: 12, textScale: 0, ...options });
  return { claude, workspace, repo };
}

export const fileWith = (text) => join(writeFiles(tempFolder(), { "team.jsonl": text }), "team.jsonl");

/** The store of one machine, and what the commands do with it. */
export class Machine {
  constructor(store = openStore(join(tempFolder(), "store.db"))) {
    this.session = { store, scope: null, config: DEFAULT_CONFIG };
    this.store = store;
  }

  static async reading(sources) {
    const machine = new Machine();
    await machine.read(sources);
    return machine;
  }

  get team() {
    return loadTeam(this.store, null, DEFAULT_CONFIG);
  }

  /** Returns how many files had to be read. */
  async read(sources) {
    const roots = Object.entries(sources).flatMap(([kind, paths]) => [paths].flat().map((path) => ({ kind, path })));
    let read = 0;
    await ingest({
      ...this.session,
      scope: givenRoots(roots, ADAPTERS),
      onProgress: ({ done }) => {
        read = done;
      },
    });
    return read;
  }

  share(filter = {}, now = NOW) {
    const { text, leftOut } = makeShare(this.session, filter, now);
    if (leftOut.length) throw new Error(JSON.stringify(leftOut));
    return text;
  }

  import(text) {
    return importShare(this.store, readShare(fileWith(text)), DEFAULT_CONFIG);
  }

  rule(request, now = NOW) {
    addDecisions(this.store, [makeRuling(this.team, { reason: "Checked by hand.", ...request }, now)]);
  }

  forget(input, now = NOW) {
    const { team } = this;
    return forget(this.store, DEFAULT_CONFIG, makeTombstone(team, parseFilter(input, team), now));
  }

  /** Every row, in an order that does not depend on when it was added. */
  rows() {
    const sqlite = this.store.$client;
    const query = `select machine, reader, path, read_at, first_at, skipped_lines, responses, key, as_of, body
      from sources left join readings on readings.source_id = id left join facts on facts.source_id = id order by 1, 2, 3, key`;
    return [...sqlite.prepare(query).all(), ...sqlite.prepare("select * from decisions order by id").all()];
  }

  /** The store, its log and its backups. */
  bytes() {
    const folder = dirname(this.store.$client.name);
    const names = readdirSync(folder).filter((name) => name.includes(".db"));
    return names.map((name) => readFileSync(join(folder, name), "latin1")).join();
  }
}

export const itemFigures = (item) => ({
  id: `${item.project.id} ${item.id}`,
  status: item.status,
  tier: item.tier,
  at: item.at,
  fixRounds: item.fixRounds,
  verdicts: item.verdicts.length,
  unchecked: item.unchecked,
  launches: item.parts.map(({ key, tokens }) => ({ key, tokens })),
  escapes: item.escapes.map(({ kind, status }) => `${kind} ${status}`),
});
