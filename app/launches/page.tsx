import { isLinked } from "../../lib/model";
import { formatCount, plural } from "../../lib/text/format";
import { Empty } from "../components/card";
import { Link } from "../components/link";
import { LongTable } from "../components/long-table";
import { PageHeader } from "../components/page-header";
import { pageOf } from "../components/page-of";
import { Select } from "../components/select";
import { ListControls, Narrowing, settingInWords } from "../items/list-controls";
import { trialNarrowing } from "../trials/behind";
import { launchList, SELECTIONS } from "./launch-list";

export const metadata = { title: "Launches" };

export default pageOf("/launches", (view) => {
  const list = launchList(view);
  const count = list.rows.length;
  const linked = list.rows.filter(({ launch }) => isLinked(launch)).length;
  const options = SELECTIONS.map(({ value, label }) => ({ value, label }));
  return (
    <>
      <PageHeader title="Launches" view={view}>
        {count > 0 && (
          <>
            <strong>
              {plural(count, "launch", "launches")}, {formatCount(linked)} linked to an item.
            </strong>{" "}
            Open one to see its parts or to correct a link.{" "}
            {(view.filter.tier || view.query.setting || view.query.trial) &&
              "Spending is that of the matching parts alone."}
          </>
        )}
      </PageHeader>
      <ListControls view={view} list="launches">
        <Select name="show" label="Show" none="Any launch" value={view.query.show} options={options} />
        <Narrowing view={view} name="setting" label={settingInWords(view)} />
        <Narrowing view={view} name="trial" label={trialNarrowing(view)} />
        <Narrowing view={view} name="key" label={`${view.all("key").length} chosen`} />
      </ListControls>
      {count > 0 ? (
        <div className="card py-1">
          <LongTable view={view} label="Launches" {...list} />
        </div>
      ) : (
        <Empty title={view.team.launches.length ? "No launch matches" : "No launches yet"}>
          <Link href={view.team.launches.length ? "/launches" : "/sources"} className="button">
            {view.team.launches.length ? "Clear the filters" : "See the sources"}
          </Link>
        </Empty>
      )}
    </>
  );
});
