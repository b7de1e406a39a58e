import { type CommitFact, type Escape, type EscapeKind, type Item, itemNamed } from "../../lib/model";
import { titleOf } from "../../lib/reports/rule/wording";
import { plural } from "../../lib/text/format";
import { groupBy } from "../../lib/util";
import { Card } from "../components/card";
import { ItemLink, Link } from "../components/link";
import { SettingLabel } from "../components/setting";
import { Fact, Facts } from "../components/stats";
import { formatDuration, Time } from "../components/time";
import type { View } from "../components/view";
import { DecisionForm } from "../decisions/decision-form";
import { EscapeStatus } from "../items/item-status";
import { ProposalStatus } from "../proposals/status";
import type { EscapeCase } from "./escape-list";

const KINDS: Record<EscapeKind, string> = {
  revert: "Reverted",
  "late-fix": "A FIX after the merge",
  "named-fix": "Named by a fix",
  "same-lines": "A fix to the same lines",
  "follow-up": "A follow-up",
  "unresolved-fix": "Merged with a FIX unlifted",
  recorded: "Recorded by the steward",
};

function Commit({ commit }: { commit: CommitFact }) {
  return (
    <span className="text-[13px] font-normal">
      <code className="text-soft">{commit.sha.slice(0, 7)}</code> {commit.subject}
    </span>
  );
}

function Gates({ item }: { item: Item }) {
  const passes = [...groupBy(item.verdicts, ({ seat }) => seat).values()]
    .flatMap((verdicts) => verdicts.slice(-1))
    .filter(({ verdict }) => verdict === "PASS");
  if (!passes.length) return <span className="text-[13px] font-normal text-soft">None on record</span>;
  return passes.map(({ seat, launch, confidence }) => (
    <span
      key={seat}
      className="flex flex-wrap gap-x-2 text-[13px] font-normal"
      data-hint={confidence ? `It stated ${confidence} confidence.` : undefined}
    >
      {seat ?? "a gate"} {launch && <SettingLabel setting={launch} />}
    </span>
  ));
}

function Proof({
  view,
  item,
  escape: { at, commit, laterItemId, sharedLines },
}: { view: View } & Omit<EscapeCase, "proposals">) {
  const laterItem = itemNamed(view.team, item.project, laterItemId);
  const mergedAt = item.merge?.at ?? null;
  const later = at !== null && mergedAt !== null && at > mergedAt && `, ${formatDuration(at - mergedAt)} later`;
  const when = (
    <>
      <Time view={view} at={at} />
      {later}
    </>
  );
  return (
    <Facts>
      <Fact label="The merge" note={<Time view={view} at={mergedAt} />}>
        {item.merge?.commit ? (
          <Commit commit={item.merge.commit} />
        ) : (
          <span className="text-[13px] font-normal text-soft">Not shown by git</span>
        )}
      </Fact>
      {(commit || laterItem) && (
        <Fact label={commit ? "The later commit" : "The later item"} note={when}>
          {laterItem && <ItemLink view={view} item={laterItem} />} {commit && <Commit commit={commit} />}
        </Fact>
      )}
      {sharedLines && (
        <Fact
          label="The lines they share"
          note={<code className="wrap-anywhere">{sharedLines.places.join(", ")}</code>}
        >
          <span className="text-[13px] font-normal">
            {sharedLines.own} of {plural(sharedLines.total, "code line")}
          </span>
        </Fact>
      )}
      <Fact label="Gates that passed it">
        <Gates item={item} />
      </Fact>
    </Facts>
  );
}

function buttonsFor({ status, ruling }: Escape): Record<string, string> {
  if (ruling) return { undo: "Undo the ruling" };
  return status === "suspected" ? { confirm: "Confirm", dismiss: "Dismiss" } : { dismiss: "Dismiss" };
}

export function EscapeCard({ view, item, escape: found, proposals }: { view: View } & EscapeCase) {
  const title = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <ItemLink view={view} item={item} /> <span className="font-normal text-soft">{KINDS[found.kind]}</span>{" "}
      <EscapeStatus status={found.status} />
    </span>
  );
  return (
    <Card title={title} note={found.summary}>
      <Proof view={view} item={item} escape={found} />
      <div className="space-y-3 border-t pt-3 text-[13px]">
        {proposals.map((proposal) => (
          <p key={proposal.id}>
            <span className="text-soft">It bears on</span>{" "}
            <Link href={`${view.href("/proposals")}#${proposal.id}`} className="quiet-link mr-1">
              {titleOf(proposal)}
            </Link>{" "}
            <ProposalStatus proposal={proposal} />
          </p>
        ))}
        {found.ruling && (
          <p>
            <span className="text-soft">
              Ruled on <Time view={view} at={found.ruling.at} />:
            </span>{" "}
            {found.ruling.reason}
          </p>
        )}
        <DecisionForm
          fields={{ kind: "ruling", project: item.project.id, item: item.id, escape: found.id }}
          buttons={buttonsFor(found)}
        />
      </div>
    </Card>
  );
}
