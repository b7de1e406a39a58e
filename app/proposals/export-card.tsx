import type { ExportFormat } from "../../lib/export/formats";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { plural } from "../../lib/text/format";
import { isUserError } from "../../lib/util";
import { Card } from "../components/card";
import { Code } from "../components/code";
import { Download } from "../components/download";
import { Notice } from "../components/notice";
import { Tabs } from "../components/tabs";
import type { View } from "../components/view";
import { exportPicked } from "./picked";

const LABELS: Record<ExportFormat, string> = {
  patch: "Patch",
  toml: "TOML",
  command: "Command",
  markdown: "Markdown",
  csv: "CSV",
  json: "JSON",
};

function previewOf(format: ExportFormat, picked: Proposal[]) {
  if (!picked.length) return { text: "", notes: ["Tick Export on a ready proposal to see its change."] };
  try {
    return exportPicked(format, picked);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { text: "", notes: ["This format holds the changes of one project. Pick those, or choose Markdown."] };
  }
}

export function ExportCard({ view, format, picked }: { view: View; format: ExportFormat; picked: Proposal[] }) {
  const { text, notes } = previewOf(format, picked);
  const tabs = Object.entries(LABELS).map(([name, label]) => ({
    label,
    href: view.here({ format: name }),
    isCurrent: name === format,
  }));
  const pick = picked.map(({ id }) => id).join(" ");
  const download = text && (
    <Download href={view.href("/download/proposals", { format, pick })} of="the change">
      {LABELS[format]}
    </Download>
  );
  return (
    <Card
      id="change"
      title="The change"
      note={`${plural(picked.length, "proposal")} picked. Seatwise never edits your configuration.`}
      actions={download}
    >
      <Tabs label="Format" tabs={tabs} />
      {text && <Code text={text} label="the change" isPatch={format === "patch"} />}
      {notes.length > 0 && (
        <Notice>
          <p className="whitespace-pre-line wrap-anywhere">{notes.join("\n")}</p>
        </Notice>
      )}
    </Card>
  );
}
