// The small files beside a session's transcripts that say what each agent was.

import { askedIn } from "../../../ingest/read/fields";
import { readJson, readOptionalJson } from "../../../ingest/read/files";
import type { DocumentReader, Reading, Sighting } from "../../../lib/model";
import { labelOf, listOf, nameOf, objectOf } from "../../../lib/util";
import { namedByPath } from "./paths";
import { teammateInMeta } from "./teams";

export function withMeta(sighting: Sighting, file: unknown): Sighting {
  const meta = objectOf(file);
  const isFork = meta.isFork === true;
  return {
    ...sighting,
    type: nameOf(meta.agentType) ?? (isFork ? "fork" : sighting.type),
    description: labelOf(meta.description),
    callId: nameOf(meta.toolUseId),
    parent: nameOf(meta.parentAgentId),
    // With `modelNotNamed`, the model is the client's own choice.
    asked: askedIn(meta.modelNotNamed ? { effort: meta.effort } : meta),
    modelNotNamed: meta.modelNotNamed === true || undefined,
    replays: isFork || sighting.replays,
    ...teammateInMeta(meta),
  };
}

/** It may be half written, so a broken one is looked at again. */
export function metaBeside({ found, output }: Reading): unknown {
  const meta = readOptionalJson(found.sidecar);
  if (found.sidecar && meta === undefined) {
    output.problem(null, "The meta file beside it is cut off or is not JSON.");
    output.retry();
  }
  return meta;
}

/** A meta file whose transcript is gone. Otherwise it is read with the transcript. */
export const metaReader: DocumentReader = {
  name: "claude-meta",
  version: 2,
  read({ found, output, modifiedAt }) {
    const { session, agent } = namedByPath(found.path.replace(/\.meta\.json$/i, ".jsonl"));
    const meta = readOptionalJson(found.path);
    if (!session || !agent || !meta) return;
    output.fact("meta", withMeta({ kind: "sighting", via: "label", session, agent }, meta), modifiedAt);
  },
};

export const workflowReader: DocumentReader = {
  name: "claude-workflow",
  version: 1,
  read({ found, output, modifiedAt }) {
    const file = objectOf(readJson(found.path));
    const { session } = namedByPath(found.path);
    const [run, name] = [nameOf(file.runId), labelOf(file.workflowName)];
    for (const entry of listOf(file.workflowProgress).map(objectOf)) {
      const [agent, label] = [nameOf(entry.agentId), labelOf(entry.label)];
      if (!run || !agent || !label) continue;
      const type = nameOf(entry.agentType) ?? "workflow-subagent";
      const workflow = { run, name, label };
      output.fact(agent, { kind: "sighting", via: "label", session, agent, type, workflow }, modifiedAt);
    }
  },
};
