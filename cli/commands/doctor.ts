import { trialFilePath } from "../../ingest/config/folders";
import { homeRoots } from "../../ingest/find/sources";
import { trialWarnings } from "../../ingest/trials/warnings";
import { isFromRoot, type RootPath, type Team } from "../../lib/model";
import { type Coverage, checkHealth } from "../../lib/reports/health";
import { describeClientTotal } from "../../lib/reports/pricing-health";
import { formatCount, formatPercent, plural } from "../../lib/text/format";
import { type ReportingOptions, sourceCommand } from "../options";
import { openTeam } from "../session";
import { linkageLines } from "../terminal/linkage";
import { figure, table } from "../terminal/table";
import { plain, print, printJson } from "../terminal/text";

const MOST_PROBLEMS_PRINTED = 30;

type Looked = RootPath & { files: number };

/** Each root with records, and each usual place that had none. */
function lookedIn({ roots, sources, config }: Team, isDiscovery: boolean): Looked[] {
  const found = roots.map((root) => ({
    kind: root.kind,
    path: root.path,
    files: sources.filter((source) => isFromRoot(source, root)).length,
  }));
  const missing = (isDiscovery ? homeRoots(config) : []).filter(
    (home) => !found.some(({ kind }) => kind === home.kind),
  );
  return [
    ...found.filter(({ kind, files }) => files > 0 || !isDiscovery || kind !== "workspace"),
    ...missing.map((home) => ({ ...home, files: 0 })),
  ];
}

const coverageLines = ({ label, count, of, step }: Coverage) => [
  `${label}: ${formatCount(count)} of ${formatCount(of)} (${formatPercent(count / of)})`,
  ...(count ? [`  ${plain(step)}`] : []),
];

export const doctorCommand = sourceCommand(
  "doctor",
  "What was found, skipped and left unlinked, and what would improve it",
)
  .option("--json", "print one JSON value")
  .action(async (options: ReportingOptions) => {
    const { team, store, scope, config } = await openTeam(options);
    const [health, sources] = [checkHealth(team), lookedIn(team, scope === null)];
    health.warnings.push(...trialWarnings(team, trialFilePath(), Date.now()));
    if (options.json) return printJson({ store: store.$client.name, config: config.file ?? null, sources, ...health });
    const problems = health.problems.map(({ path, line, reason }) =>
      plain(`  ${path}${line ? `:${line}` : ""}: ${reason}`),
    );
    const rest = problems.length - MOST_PROBLEMS_PRINTED;
    print(
      plain(`Store: ${store.$client.name}`),
      plain(`Config: ${config.file ?? "none, and none is needed"}`),
      `Found: ${plural(team.launches.length, "launch", "launches")} and ${plural(team.items.length, "item")} in ${plural(team.projects.length, "project")}`,
      "",
      table(sources, [
        { title: "Source", cell: ({ kind }) => kind },
        figure("Read", ({ files }) => (files ? formatCount(files) : "nothing")),
        { title: "Path", cell: ({ path }) => path },
      ]),
      "",
      linkageLines(health.spending),
      health.coverage.flatMap(coverageLines),
      health.clientTotal ? describeClientTotal(health.clientTotal) : [],
      `Damaged lines skipped: ${formatCount(health.skippedLines)}`,
      problems.slice(0, MOST_PROBLEMS_PRINTED),
      rest > 0 ? `  and ${formatCount(rest)} more: \`--json\` lists them.` : [],
      health.warnings.flatMap((warning) => ["", plain(warning)]),
    );
  });
