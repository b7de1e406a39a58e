import { DAY } from "../lib/util";
import { type Agent, Crew, type Stage } from "./crew";
import type { PlannedItem } from "./story/story";
import type { Filler } from "./writers/filler";
import type { Commit } from "./writers/history";
import type { Transcript } from "./writers/transcript";

/** An item's squash merge at `at`, and the later commit that its story holds. */
export function commitsOf(item: PlannedItem, filler: Filler, at: number): Commit[] {
  const { id, pr, lines = 12 } = item;
  const subject = `feat: ${item.title?.toLowerCase() ?? `${filler.words(3)} ${id.replace(/\D/g, "")}`} (#${pr})`;
  const path = `src/${id}.ts`;
  const line = (number: number) => `export const value${number} = ${filler.random.int(1, 1e6)};\n`;
  const content = Array.from({ length: lines }, (_, number) => line(number)).join("");
  const edited = content.replace(/value3 = \d+/, "value3 = 0");
  const merge: Commit = { at, message: `${subject}\n`, files: { [path]: content } };
  const followedBy = (message: Commit["message"], text: string | null, days = 1): Commit[] => [
    merge,
    { at: at + days * DAY, message, files: { [path]: text } },
  ];
  switch (item.aftermath) {
    case "revert":
      return followedBy((shaOf) => `Revert "${subject}"\n\nThis reverts commit ${shaOf(merge)}.\n`, null);
    case "named-fix":
      return followedBy((shaOf) => `fix: guard an empty cart\n\nFixes: ${shaOf(merge).slice(0, 12)}\n`, edited);
    case "same-lines":
      return followedBy("fix: wrong default\n", edited);
    case "refactor":
      return followedBy("refactor: plainer default\n", edited);
    case "adds-only":
      return followedBy("fix: add a missing export\n", `${content}export const extra = 1;\n`);
    case "too-late":
      return followedBy("fix: wrong default\n", edited, 35);
    default:
      return [merge];
  }
}

const MINUTE = 60_000;

/** Plays one item from the plan to its end. Returns the time of that end. */
export function playItem(stage: Stage, session: Transcript, item: PlannedItem): number {
  const { filler } = stage;
  const { random } = filler;
  const { id, tier, repo = stage.repo, confidence = "medium" } = item;
  const pr = `${repo}#${item.pr}`;
  const crew = new Crew(stage, session, item);
  let head = "";

  function review(agent: Agent, verdict: "PASS" | "FIX"): void {
    const gate = agent.seat.replace("sentinel-", "");
    const blocking = verdict === "FIX" ? random.int(1, 3) : 0;
    const finding = () => `- [high] src/${id}.ts:3 blocks: yes. Failure: ${filler.words(8)}`;
    const findings = Array.from({ length: blocking }, finding).join("\n") || "none";
    const report = `Verdict: ${verdict}\nGate: ${gate}\nItem: ${id}\nPR: ${pr}\nHead: ${head}\nConfidence: ${confidence}\n\n## Findings\n${findings}`;
    const file = {
      path: `.wuwei/verdicts/${id}/${gate}-${head.slice(0, 7)}.md`,
      sha256: random.hex(64),
      transcript: null,
    };
    const by = { agent: agent.id, role: agent.seat, ...agent.recorded };
    crew.run(agent, report, { gate, item: id, pr, head, verdict, blocking, confidence, ...by, ...file });
  }

  function merge([firstGate]: Agent[]): void {
    crew.record("merge.checked", { auto: false, pr, process: [] });
    const at = crew.wait(MINUTE);
    if (repo === stage.repo) stage.commits.push(...commitsOf(item, filler, at));
    if (firstGate && item.aftermath === "late-fix") review(firstGate, "FIX");
    crew.wait(10 * MINUTE);
    crew.record("item.done", { id, reason: `merged as ${pr}` });
  }

  crew.record("item.added", { goal: "G-1", id, repo, score: 8, tier });
  let builder = crew.launch("builder");
  crew.run(builder, `Built ${id}.`);
  const gates = item.gates.map((gate) => crew.launch(`sentinel-${gate}`));
  let reviewers = gates;
  for (let round = 0; round <= item.rounds; round++) {
    head = random.hex(40);
    const last = reviewers.at(-1);
    const objectors = round < item.rounds ? reviewers.filter((gate) => gate === last || random.chance(0.4)) : [];
    for (const gate of reviewers) review(gate, objectors.includes(gate) ? "FIX" : "PASS");
    if (!objectors.length || item.mergedOverFix) break;
    if (item.rescuer && round === 0)
      builder = crew.launch("builder", { asked: item.rescuer, reason: "one step up after a failed round" });
    crew.run(builder, `Fixed the findings on ${id}.`);
    reviewers = objectors;
  }
  // A resume that is no fix round.
  if (!item.mergedOverFix && random.chance(0.2)) crew.run(builder, "Brought the branch up to date.");
  if (item.ending === "merged") merge(gates);
  else if (item.ending !== "open") crew.record(`item.${item.ending}`, { id, reason: "no longer needed" });
  return crew.now;
}
