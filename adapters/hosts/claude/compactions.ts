// `calls.jsonl.record`: the requests that compact a conversation, which are in no transcript.

import { type LogReader, UNFINISHED } from "../../../lib/model";
import { hashOf, isObject, type LooseObject, listOf, nameOf, objectOf, shortHashOf, timeOf } from "../../../lib/util";
import { namedByPath } from "./paths";
import { producerOf, tokensIn } from "./responses";
import { isTranscriptLine } from "./transcript";

/** An unanswered request, under the uuid of the latest line of its chain. */
type Open = [uuid: string, { agent?: string; model?: string; effort?: string }];

const RECORDER = "model-calls";

function requestIn(sent: LooseObject): Open[1] {
  const agent = nameOf(objectOf(listOf(objectOf(sent.from).runs)[0]).agentId);
  const effort = nameOf(objectOf(sent.output_config).effort);
  return { agent: agent === RECORDER ? undefined : agent, model: nameOf(sent.model), effort };
}

export const compactionReader: LogReader<Open[]> = {
  name: "claude-compactions",
  version: 1,
  isRecord: isTranscriptLine,
  start({ found, output }, state) {
    const open = new Map(state);
    return {
      add(line) {
        const { sent, came } = objectOf(line.attachment);
        const [uuid, parent = ""] = [nameOf(line.uuid), nameOf(line.parentUuid)];
        const request = isObject(sent) ? requestIn(sent) : open.get(parent);
        if (!isObject(sent)) open.delete(parent);
        if (!isObject(came)) {
          if (uuid && request) open.set(uuid, request);
          return;
        }
        const session = namedByPath(found.path).session ?? nameOf(line.sessionId);
        if (!isObject(came.usage) || !session) return;
        const [agent, at] = [request?.agent ?? session, timeOf(line.timestamp)];
        const actor = shortHashOf(`${session} ${agent}`);
        output.fact(actor, {
          kind: "sighting",
          via: "copy",
          session,
          agent,
          isSession: agent === session || undefined,
          end: at,
        });
        output.response({
          key: hashOf(`compaction ${nameOf(came.requestId) ?? uuid}`),
          producer: producerOf(actor, "compaction", request?.model, request?.effort, came.usage),
          at: at ?? 0,
          end: at ?? 0,
          tokens: tokensIn(came.usage),
          requests: 1,
          flags: came.stop_reason ? 0 : UNFINISHED,
        });
      },
      finish: () => [...open],
    };
  },
};
