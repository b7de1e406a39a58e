import { citeItem, type Project } from "../../lib/model";
import { changeInWords } from "../../lib/reports/retro/news";
import { explainStatus, savingSentence, titleOf } from "../../lib/reports/rule/wording";
import { plural } from "../../lib/text/format";
import { Badge, type Tone } from "../components/badge";
import { Card, List } from "../components/card";
import { Link } from "../components/link";
import { Prose } from "../components/prose";
import { namesProjects } from "../routing/columns";
import { OneSuggestion } from "../trials/suggestions";
import { inPeriod, type RetroProps } from "./period";

interface Need {
  tone: Tone;
  label: string;
  title: string;
  detail: string;
  href: string;
}

const MOST_OF_A_KIND = 3;

function needsOf(props: RetroProps): Need[][] {
  const { view, retro } = props;
  const proposals = view.href("/proposals");
  const inProject = ({ name }: Project) => (namesProjects(view) ? `, in ${name}` : "");
  return [
    retro.waiting.map(({ item, proposal }) => ({
      tone: "warn",
      label: "Review",
      title: `A suspected escape on ${citeItem(item)}`,
      detail: `It holds up ${titleOf(proposal)}.`,
      href: view.href("/escapes", { since: null }),
    })),
    retro.changesToUndo.map((change) => ({
      tone: "bad",
      label: "Go back",
      title: "A changed row is not holding up",
      detail: changeInWords(change),
      href: `${proposals}#changes`,
    })),
    retro.proposals
      .filter(({ isChosen }) => isChosen)
      .map((proposal) => ({
        tone: proposal.direction === "up" ? "bad" : "good",
        label: proposal.direction === "up" ? "Step up" : "Ready",
        title: titleOf(proposal) + inProject(proposal.row.project),
        detail: `${savingSentence(proposal) ?? explainStatus(proposal)}${proposal.youngUntil ? " Its merges are young." : ""}`,
        href: `${proposals}#${proposal.id}`,
      })),
    retro.faults.map(({ id, title, cause, findings }) => ({
      tone: "bad",
      label: "Routing",
      title: `${title} (${findings.length})`,
      detail: cause,
      href: inPeriod(props, "/routing", { finding: id }),
    })),
  ];
}

export function NeedsYou(props: RetroProps) {
  const { view, retro } = props;
  const kinds = needsOf(props);
  const count = kinds.flat().length;
  const shown = kinds.flatMap((needs) => needs.slice(0, MOST_OF_A_KIND));
  if (!count && !retro.trial) {
    return (
      <section className="card flex flex-col items-center justify-center gap-1 p-6 text-center">
        <h2 className="font-semibold">Nothing needs you</h2>
        <p className="max-w-xs text-[13px] text-soft">
          No proposal is ready or waits for a ruling, and no routing fault was found.
        </p>
      </section>
    );
  }
  const more =
    count > shown.length && `${plural(count - shown.length, "more is", "more are")} on the pages that these lead to.`;
  return (
    <Card title="Needs you" note={more} flush>
      <ul>
        {shown.map(({ tone, label, title, detail, href }, index) => (
          <li key={index} className="border-t">
            <Link
              href={href}
              className="flex items-baseline gap-3 px-4 py-2.5 text-[13px] -outline-offset-2 hover:bg-wash/60 sm:px-5"
            >
              <span className="w-15 shrink-0">
                <Badge tone={tone}>{label}</Badge>
              </span>
              <span className="min-w-0 grow">
                <span className="block font-medium">{title}</span>
                <span className="mt-0.5 block text-xs text-soft">
                  <Prose text={detail} />
                </span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {retro.trial && (
        <List>
          <li className="flex items-baseline gap-3 pb-0! text-[13px] [&+li]:border-t-0">
            <Badge tone="accent">Trial</Badge>
            <span>
              <span className="font-medium">No lower setting was tried yet.</span>{" "}
              <Link href={view.href("/trials")}>See all trials</Link>
            </span>
          </li>
          <OneSuggestion view={view} suggestion={retro.trial} />
        </List>
      )}
    </Card>
  );
}
