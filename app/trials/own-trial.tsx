import type { Filter, Team } from "../../lib/model";
import { tableInForce } from "../../lib/reports/routing/in-force";
import { classNameOf } from "../../lib/reports/rule/wording";
import { canBeAssigned } from "../../lib/reports/trials/plan";
import { classFields } from "../../lib/reports/trials/starting";
import { Card } from "../components/card";
import { Prose } from "../components/prose";
import { cached, type View } from "../components/view";
import { namesProjects } from "../routing/columns";
import { TrialForm } from "./trial-form";

const knownRows = cached((team: Team, filter: Filter) =>
  (filter.project ? [filter.project] : team.projects)
    .flatMap((project) => tableInForce(team, project))
    .filter((row) => canBeAssigned(row) && !row.within),
);

/** For a class or a setting that is not suggested. */
export function OwnTrial({ view }: { view: View }) {
  const rows = knownRows(view.team, view.filter);
  const namesHosts = rows.some(({ host }) => host !== rows[0]?.host);
  const note =
    "Leave the setting empty for the next lower one. A session's trial needs `seatwise run`, a subagent's the hook.";
  if (!rows.length) {
    return (
      <Card title="Choose your own">
        <p className="text-[13px] text-soft">No seat that the coin can reach has run yet.</p>
      </Card>
    );
  }
  return (
    <Card title="Choose your own" note={<Prose text={note} />}>
      <TrialForm fields={{}} button="Start" of="your own trial">
        <select name="class" aria-label="Seat to try" className="field max-w-full">
          {rows.map((row) => (
            <option key={row.classKey} value={new URLSearchParams(classFields(row)).toString()}>
              {[classNameOf(row), namesHosts && row.host.title, namesProjects(view) && row.project.name]
                .filter(Boolean)
                .join(", ")}
            </option>
          ))}
        </select>
        <input
          name="to"
          maxLength={200}
          aria-label="Lower setting"
          placeholder="sonnet low"
          autoComplete="off"
          className="field w-40"
        />
        <label className="flex items-center gap-1.5 text-[13px]">
          <input type="checkbox" name="untilClear" /> Until the cost is clear, for up to 60 days
        </label>
      </TrialForm>
    </Card>
  );
}
