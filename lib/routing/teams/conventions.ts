import type { FrameworkName } from "../../team";
import { antiHall } from "./anti-hall";
import { atlas } from "./atlas";
import type { Convention } from "./convention";
import { harness } from "./harness";
import { wuwei } from "./wuwei";

export const CONVENTIONS: Partial<Record<FrameworkName | "agent-files", Convention>> = {
  wuwei,
  harness,
  "anti-hall": antiHall,
  atlas,
};
