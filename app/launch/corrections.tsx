import { type Correction, itemNamed, type Launch, nameOfItem, spanOfPart, standingCorrections } from "../../lib/model";
import { Card } from "../components/card";
import { ItemLink } from "../components/link";
import { Time } from "../components/time";
import type { View } from "../components/view";
import { DecisionForm } from "../decisions/decision-form";

interface Props {
  view: View;
  launch: Launch;
}

const MOST_SUGGESTIONS = 200;

function Standing({ view, launch, correction }: Props & { correction: Correction }) {
  const { part, at, reason } = correction;
  const item = itemNamed(view.team, launch.project, correction.item);
  return (
    <li className="space-y-2 border-t pt-3 text-[13px]">
      <p>
        {part ? (
          <>
            Its work from <Time view={view} at={part.from} /> to <Time view={view} at={part.to} />
          </>
        ) : (
          "The whole launch"
        )}{" "}
        was linked to {item ? <ItemLink view={view} item={item} /> : (correction.item ?? "no item")}{" "}
        <span className="text-soft">
          on <Time view={view} at={at} />:
        </span>{" "}
        {reason}
      </p>
      <DecisionForm
        fields={{ kind: "undo-link", launch: launch.key, correction: String(at) }}
        buttons={{ undo: "Undo the correction" }}
      />
    </li>
  );
}

/** A part goes by its times, so that a page that has gone stale cannot name another one. */
function PartChoice({ view, launch }: Props) {
  return (
    <select name="part" aria-label="What to correct" required defaultValue="" className="field max-w-full sm:max-w-72">
      <option value="" disabled>
        Choose a part
      </option>
      {launch.parts.map((part, index) => {
        const [span, item] = [spanOfPart(launch, part), itemNamed(view.team, part.project, part.itemId)];
        return (
          span && (
            <option key={span.from} value={`${span.from}-${span.to}`}>
              Part {index + 1}: {item ? nameOfItem(item) : "no item"}
            </option>
          )
        );
      })}
      <option value="all">The whole launch</option>
    </select>
  );
}

export function Corrections({ view, launch }: Props) {
  const distance = ({ at }: { at: number | null }) => Math.abs((at ?? 0) - (launch.at ?? 0));
  const nearest = view.team.items
    .filter(({ project }) => project === launch.project)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_SUGGESTIONS);
  const hasParts = launch.parts.length > 1;
  return (
    <Card
      title="Correct the link"
      note="Give the id of the item that it worked on. A new id creates the item, and an empty one unlinks the work."
    >
      <DecisionForm fields={{ kind: "link", launch: launch.key }} buttons={{ save: "Save the link" }}>
        {hasParts && <PartChoice view={view} launch={launch} />}
        <input
          name="item"
          list="items"
          aria-label="Item"
          placeholder="Item"
          autoComplete="off"
          defaultValue={hasParts ? undefined : (launch.itemId ?? undefined)}
          className="field"
        />
        <datalist id="items">
          {nearest.map(({ id, title }) => (
            <option key={id} value={id} label={title ?? undefined} />
          ))}
        </datalist>
      </DecisionForm>
      <ul className="space-y-3 empty:hidden">
        {standingCorrections(launch.corrections).map((correction) => (
          <Standing key={correction.at} view={view} launch={launch} correction={correction} />
        ))}
      </ul>
    </Card>
  );
}
