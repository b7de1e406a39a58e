import { antiHall } from "../../../../adapters/frameworks/anti-hall/table";
import { atlas } from "../../../../adapters/frameworks/atlas/table";
import { harness } from "../../../../adapters/frameworks/harness/table";
import { wuwei } from "../../../../adapters/frameworks/wuwei/table";
import type { FrameworkName } from "../../../model/team";
import type { Convention } from "./convention";

export const CONVENTIONS: Partial<Record<FrameworkName | "agent-files", Convention>> = {
  wuwei,
  harness,
  "anti-hall": antiHall,
  atlas,
};
