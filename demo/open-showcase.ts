import { join } from "node:path";
import { ADAPTERS } from "../adapters";
import { loadTeam } from "../db/queries/team";
import { openStore } from "../db/store";
import { addDecisions } from "../db/writes/add-decisions";
import { givenRoots } from "../ingest/find/roots";
import { ingest } from "../ingest/ingest";
import { withAdapters } from "../lib/model";
import { DAY } from "../lib/util";
import { save } from "./workspace";
import { writeSolo } from "./write-solo";
import { writeTeam } from "./write-team";
import { writeTrialFile, writeTrialTeam } from "./write-trials";

const SOLO_DAYS = 42;

/** Writes the showcase into `folder`, and reads it through the real readers into `demo.db` beside it. */
export async function openShowcase(folder: string, endsAt: number) {
  const team = writeTeam({ folder: join(folder, "team"), showcase: true, endsAt });
  const solo = writeSolo(join(folder, "solo"), { startsAt: endsAt - SOLO_DAYS * DAY, endsAt });
  const kiosk = writeTrialTeam(join(folder, "trials"), endsAt);
  const roots = [team, { ...solo, workspace: solo.repo }, kiosk].flatMap((folders) =>
    (["claude", "workspace", "repo"] as const).map((kind) => ({ kind, path: folders[kind] })),
  );
  const scope = givenRoots([...roots, { kind: "hooks", path: kiosk.hooks }], ADAPTERS);
  const session = { store: openStore(join(folder, "demo.db")), scope, config: withAdapters(ADAPTERS) };
  // A version of a table is known only if an ingest saw it, so the settings' history is played again.
  for (const at of new Set(team.settings.map((saving) => saving.at))) {
    for (const saving of team.settings) if (saving.at === at) save(team.workspace, saving);
    await ingest(session);
  }
  addDecisions(session.store, team.rulings);
  const trialFile = join(folder, "trials.json");
  writeTrialFile(trialFile, loadTeam(session.store, scope, session.config), kiosk.trials);
  return { ...session, trialFile };
}
