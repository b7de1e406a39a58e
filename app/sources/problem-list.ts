import { checkHealth, type Health } from "../../lib/reports/health";
import type { Column } from "../components/column";
import type { View } from "../components/view";

type Problem = Health["problems"][number];

export const problemList = ({ team }: View): { rows: Problem[]; columns: Column<Problem>[] } => ({
  rows: checkHealth(team).problems,
  columns: [
    { header: "File", value: ({ path }) => path, prose: true },
    { header: "Line", value: ({ line }) => line, format: String, why: "It concerns the whole file." },
    { header: "Why", value: ({ reason }) => reason, prose: true },
  ],
});
