import type { Retro } from "../../lib/reports/retro/retro";
import type { Changes } from "../components/address";
import type { View } from "../components/view";

export interface RetroProps {
  view: View;
  retro: Retro;
}

/** Another page, on the retro's own days. */
export const inPeriod = ({ view, retro }: RetroProps, path: string, changes?: Changes): string =>
  view.href(path, { ...retro.days, ...changes });
