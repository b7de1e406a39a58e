// The only list of hosts and frameworks. Where several fit a record, their order here decides.

import type { Adapters } from "../lib/model";
import { antiHall } from "./frameworks/anti-hall";
import { atlas } from "./frameworks/atlas";
import { harness } from "./frameworks/harness";
import { wuwei } from "./frameworks/wuwei";
import { claude } from "./hosts/claude";
import { codex } from "./hosts/codex";
import { cursor } from "./hosts/cursor";
import { grok } from "./hosts/grok";

export const ADAPTERS: Adapters = {
  hosts: [claude, codex, grok, cursor],
  frameworks: [wuwei, harness, antiHall, atlas],
};
