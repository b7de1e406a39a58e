import type { Escape, Item, ItemStatus as Status } from "../../lib/model";
import { Badge, type Tone } from "../components/badge";

const TONES: Record<Status, Tone> = {
  merged: "good",
  done: "good",
  open: "accent",
  parked: "neutral",
  dropped: "neutral",
};
const ESCAPE_TONES: Record<Escape["status"], Tone> = { confirmed: "bad", suspected: "warn", dismissed: "neutral" };

export const ItemStatus = ({ item }: { item: Item }) => <Badge tone={TONES[item.status]}>{item.status}</Badge>;

export const EscapeStatus = ({ status }: Pick<Escape, "status">) => <Badge tone={ESCAPE_TONES[status]}>{status}</Badge>;
