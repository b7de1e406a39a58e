// SQLite needs a folder that one machine has to itself.

import { realpathSync, statfsSync } from "node:fs";
import { dirname } from "node:path";

/** Linux's numbers for NFS, three kinds of SMB, AFS and Ceph. */
const NETWORK_TYPES = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f, 0x00c36400]);
const SYNCED =
  /[\\/](?:Dropbox|OneDrive|Google Drive|iCloud ?Drive|Nextcloud|Mobile Documents|CloudStorage)(?: [(-][^\\/]*)?[\\/]/;

/** Why the place of a store that exists is unfit for it, where that can be told. */
export function unfitPlace(store: string): string | undefined {
  const path = realpathSync(store);
  if (SYNCED.test(path)) return "in a synced folder";
  const isRemote =
    process.platform === "linux" ? NETWORK_TYPES.has(statfsSync(dirname(path)).type >>> 0) : path.startsWith("\\\\");
  return isRemote ? "on a network disk" : undefined;
}

export function placeWarnings(store: string): string[] {
  const place = unfitPlace(store);
  const remedy =
    "Move it to a local folder and name it with --db, and carry records between machines with `seatwise share`.";
  return place ? [`The store is ${place}, where it can be damaged. ${remedy}`] : [];
}
