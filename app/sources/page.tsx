import { checkHealth } from "../../lib/reports/health";
import { linkageSentence } from "../../lib/reports/outcomes/linkage";
import { plural } from "../../lib/text/format";
import { maxBy } from "../../lib/util";
import { dashboard } from "../../server/dashboard";
import { Notice } from "../components/badge";
import { Card } from "../components/card";
import { Download } from "../components/link";
import { LongTable } from "../components/long-table";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Prose } from "../components/prose";
import { CoverageCard, shareInWords } from "./coverage";
import { LinkageCard } from "./linkage";
import { LookedIn } from "./looked-in";
import { problemList, ReadTable } from "./read-table";

export const metadata = { title: "Sources" };

export default pageOf("/sources", (view) => {
  const { sources } = view.team;
  const { spending, coverage, warnings, skippedLines, problems } = checkHealth(view.team);
  const { failure } = dashboard().live();
  const widest = maxBy(coverage, ({ count, of }) => count / of);
  const download = (
    <Download href="/download/skipped" of="what was skipped">
      CSV
    </Download>
  );
  return (
    <>
      <PageHeader title="Sources">
        <strong>
          {sources.length
            ? `${plural(sources.length, "file")} read, ${skippedLines ? plural(skippedLines, "line") : "no line"} skipped.`
            : "Nothing has been read yet."}
        </strong>{" "}
        {linkageSentence(spending)}{" "}
        {widest?.count ? `The widest gap: ${widest.label.toLowerCase()} (${shareInWords(widest)}).` : ""}
      </PageHeader>
      {failure && <Notice tone="bad">The last read failed: {failure}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          <Prose text={warning} />
        </Notice>
      ))}
      {spending.length > 0 && <LinkageCard shares={spending} />}
      {coverage.length > 0 && <CoverageCard coverage={coverage} />}
      {sources.length ? <ReadTable view={view} /> : <LookedIn />}
      {problems.length > 0 && (
        <Card title="What was skipped" actions={download} flush>
          <LongTable view={view} label="What was skipped" {...problemList(view)} />
        </Card>
      )}
    </>
  );
});
