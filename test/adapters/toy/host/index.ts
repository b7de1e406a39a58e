// An invented host. Each agent has a `.toy` file, with one line for each response.
import { basename } from "node:path";
import { type Host, type LogReader, noTokens } from "../../../../lib/model";
import { countOf, hashOf, isObject, nameOf, timeOf } from "../../../../lib/util";

const reader: LogReader = {
  name: "toy-log",
  version: 1,
  isRecord: (value) => isObject(value) && "brain" in value,
  start({ found, output }) {
    const agent = basename(found.path, ".toy");
    return {
      add(record) {
        const at = timeOf(record.when) ?? 0;
        const [type, cwd, item] = [record.job, record.folder, record.chore].map(nameOf);
        output.fact(agent, { kind: "sighting", via: "transcript", host: "toy", agent, type, cwd, at, brief: { item } });
        output.response({
          key: hashOf(`${agent} ${at}`),
          producer: {
            actor: agent,
            kind: "response",
            model: nameOf(record.brain) ?? null,
            effort: nameOf(record.zeal) ?? null,
          },
          at,
          end: at,
          tokens: { ...noTokens(), output: countOf(record.words) ?? 0 },
          requests: 1,
          flags: 0,
        });
      },
      finish: () => null,
    };
  },
};

export const toyHost: Host = {
  name: "toy",
  title: "Toy",
  folder: ".toy",
  records: {
    help: "a folder of toy logs",
    readers: [reader],
    find: (root, listFiles) =>
      listFiles(root)
        .filter((path) => path.endsWith(".toy"))
        .map((path) => ({ reader: reader.name, path })),
  },
};
