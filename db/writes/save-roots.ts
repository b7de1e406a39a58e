import type { Root } from "../../lib/model";
import { roots } from "../schema";
import { type Store, write } from "../store";

/** Being read again is no news, so it does not make pages derive everything anew. */
export function saveRoots(store: Store, list: Root[], { isNews }: { isNews: boolean }): void {
  const save = () => {
    for (const root of list) {
      store
        .insert(roots)
        .values(root)
        .onConflictDoUpdate({ target: [roots.kind, roots.path], set: root })
        .run();
    }
  };
  if (isNews) write(store, save);
  else if (list.length) store.$client.transaction(save).immediate();
}
