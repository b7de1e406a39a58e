import { dashboard } from "../../server/dashboard";
import { Card, Columns, Empty } from "../components/card";
import { Code } from "../components/code";
import { PageHeader } from "../components/page-header";
import { LookedIn } from "../sources/looked-in";

export function Welcome() {
  if (dashboard().live().progress) {
    return (
      <Empty level="h1" title="Reading your records">
        <p>The figures appear here by themselves. Only the first read takes long.</p>
      </Empty>
    );
  }
  return (
    <>
      <PageHeader title="No records yet">
        <strong>Seatwise found no records of a coding agent.</strong> Work with one, and this page fills by itself.
      </PageHeader>
      <Columns>
        <LookedIn />
        <Card title="What you can do now">
          <p className="text-[13px] text-soft">
            See every page on an invented team (in a clone, <code>npm start demo</code>):
          </p>
          <Code text="seatwise demo" label="the demo's command" />
          <p className="text-[13px] text-soft">Or name the folders, if your records are elsewhere:</p>
          <Code text="seatwise --claude DIR --workspace DIR" label="the command" />
        </Card>
      </Columns>
    </>
  );
}
