import { findInWorkspace } from "../../../ingest/find/workspace";
import type { Framework } from "../../../lib/model";
import { checkCodexSettings, checkTasks } from "./checks";
import { repairLoopReader, tasksReader } from "./records";
import { table } from "./table";

const TASK =
  /\btask_id["'`*]{0,3}[ \t]{0,8}[:=][ \t"'`*]{0,12}([\w.-]{1,80})|contracts\/([\w.-]{1,80})\.sprint-contract\.json/;

export const harness: Framework = {
  name: "harness",
  records: {
    readers: [tasksReader, repairLoopReader],
    find(root, listFiles) {
      const find = findInWorkspace(root, listFiles);
      return [
        ...find("Plans.md", tasksReader),
        ...find(".claude/memory/archive", tasksReader, /Plans-[^\\/]*\.md$/i),
        ...find(".claude/state/repair-loop", repairLoopReader, /\.json$/i),
      ];
    },
  },
  dialect: {
    marker: {
      name: "task",
      isAmbiguous: true,
      inBrief: (text) => TASK.exec(text)?.slice(1).find(Boolean),
      inBranch: (text) => /harness-work\/([\w.-]{1,80})/.exec(text)?.[1],
    },
    ownFiles: /(?:^|[\\/])Plans\.md$/,
    // It also reviews plans and scope.
    judgesNoCode: (result) => result.schema_version === "review-result.v1" && (result.type ?? "code") !== "code",
  },
  claims: ({ type }) => type?.startsWith("claude-code-harness:") === true,
  seats: { requiresGate: true, advisers: ["advisor"] },
  table,
  checks: { project: (project, items) => [...checkTasks(project, items), ...checkCodexSettings(project)] },
};
