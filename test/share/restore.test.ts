import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../db/store";
import { briefly, folderOf } from "../support/claude";
import { seatwise, tempFolder } from "../support/seatwise";
import { fileWith, Machine } from "./support";

const workIn = (project, id) =>
  briefly(id, "builder", 0, `Item: ${id}`, "Done.", { cwd: `/work/${project}`, session: `session-${id}` });
const itemsOf = ({ team }) => team.items.map(({ id }) => id).sort();

async function afterForgetting() {
  const claude = folderOf(workIn("shop", "cart-1"), workIn("client", "deal-1"));
  const machine = await Machine.reading({ claude });
  machine.forget({ project: "client" });
  const [backup, shopOnly, path] = [machine.share(), machine.share({ project: "shop" }), machine.store.$client.name];
  machine.store.$client.close();
  rmSync(dirname(path), { recursive: true });
  return { claude, backup, shopOnly, path };
}

test.each([true, false])("a restore forgets again (the transcripts are read first: %s)", async (isReadFirst) => {
  const { claude, backup, path } = await afterForgetting();
  const restored = new Machine(openStore(path));
  if (isReadFirst) await restored.read({ claude });
  restored.import(backup);
  restored.import(backup);
  await restored.read({ claude: [claude, folderOf(workIn("client", "deal-2"))] });
  expect(itemsOf(restored)).toEqual(["cart-1"]);
  expect(restored.bytes()).not.toContain("deal-");
  expect(restored.share().match(/"forgotten"/g)).toHaveLength(1);
});

test("the same backup erases nothing of a teammate's, read before or after it", async () => {
  const { backup } = await afterForgetting();
  const teammate = await Machine.reading({ claude: folderOf(workIn("client", "deal-3")) });
  teammate.import(backup);
  await teammate.read({ claude: folderOf(workIn("client", "deal-4")) });
  expect(itemsOf(teammate)).toEqual(["cart-1", "deal-3", "deal-4"]);
});

test("a tombstone that was edited is not obeyed, and one project's share does not hint at another", async () => {
  const { claude, backup, shopOnly, path } = await afterForgetting();
  const restored = new Machine(openStore(path));
  await restored.read({ claude });
  restored.import(backup.replace(/"project":\[[\d,]+\]/, '"project":null'));
  expect(itemsOf(restored)).toEqual(["cart-1", "deal-1"]);
  expect(shopOnly).not.toContain('"forgotten"');
});

test("in another store, import says how to make it a restore", async () => {
  const { claude, backup } = await afterForgetting();
  const db = ["--db", join(tempFolder(), "store.db")];
  expect(seatwise(["import", fileWith(backup), ...db]).stdout).toContain("--restore");
  seatwise(["import", fileWith(backup), "--restore", ...db]);
  expect(seatwise(["items", "--json", "--claude", claude, ...db]).json()).toMatchObject([{ id: "cart-1" }]);
});
