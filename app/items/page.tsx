import { sumOutcomes } from "../../lib/reports/outcomes/outcomes";
import { formatCount, plural } from "../../lib/text/format";
import { LongTable } from "../components/long-table";
import { NoItems } from "../components/no-items";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Select } from "../components/select";
import { trialNarrowing } from "../trials/behind";
import { itemList, SELECTIONS } from "./item-list";
import { ListControls, Narrowing, settingInWords } from "./list-controls";

export const metadata = { title: "Items" };

export default pageOf("/items", (view) => {
  const list = itemList(view);
  const { items, merged, fixRounds } = sumOutcomes(list.rows);
  const options = SELECTIONS.map(({ value, label }) => ({ value, label }));
  return (
    <>
      <PageHeader title="Items" view={view}>
        {items > 0 && (
          <>
            <strong>
              {plural(items, "item")}, {formatCount(merged)} merged.
            </strong>{" "}
            {fixRounds !== null && `${plural(fixRounds, "fix round")} in all. `}
            {(view.filter.seat || view.query.proposal) && "Spending is that of the seat alone."}
          </>
        )}
      </PageHeader>
      <ListControls view={view} list="items">
        <Select name="show" label="Show" none="Any outcome" value={view.query.show} options={options} />
        <Narrowing view={view} name="setting" label={settingInWords(view)} />
        <Narrowing view={view} name="trial" label={trialNarrowing(view)} />
        <Narrowing view={view} name="proposal" label="Counted for a proposal" />
      </ListControls>
      {items > 0 ? (
        <div className="card py-1">
          <LongTable view={view} label="Items" {...list} />
        </div>
      ) : (
        <NoItems view={view} path="/items" />
      )}
    </>
  );
});
