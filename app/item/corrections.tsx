import { hasLanded } from "../../lib/derive/escapes/escapes";
import type { Item } from "../../lib/model";
import { itemStatus } from "../../lib/model/fact-schema";
import { Card } from "../components/card";
import { Disclosure } from "../components/disclosure";
import { DecisionForm } from "../decisions/decision-form";

export function Corrections({ item }: { item: Item }) {
  const subject = { project: item.project.id, item: item.id };
  const record = { record: "Record the escape" };
  return (
    <Card title="Correct the record" note="What you decide outlives every re-read. To correct a link, open the launch.">
      <Disclosure summary="Change the tier">
        <DecisionForm fields={{ kind: "tier", ...subject }} buttons={{ save: "Save the tier" }}>
          <input
            name="tier"
            aria-label="Tier"
            placeholder="As recorded"
            defaultValue={item.tier ?? ""}
            className="field w-32"
          />
        </DecisionForm>
      </Disclosure>
      <Disclosure summary="Change the status">
        <DecisionForm fields={{ kind: "status", ...subject }} buttons={{ save: "Save the status" }}>
          <select name="status" aria-label="Status" defaultValue={item.status} className="field">
            {itemStatus.options.map((status) => (
              <option key={status}>{status}</option>
            ))}
            <option value="">As recorded</option>
          </select>
        </DecisionForm>
      </Disclosure>
      {hasLanded(item) && (
        <Disclosure summary="Record an escape of this item">
          <DecisionForm fields={{ kind: "ruling", ...subject }} buttons={record} />
        </Disclosure>
      )}
      <Disclosure summary="This item repairs a defect caused by…">
        <DecisionForm fields={{ kind: "ruling", project: item.project.id, causedFix: item.id }} buttons={record}>
          <input name="item" required aria-label="The earlier item" placeholder="The earlier item" className="field" />
        </DecisionForm>
      </Disclosure>
    </Card>
  );
}
