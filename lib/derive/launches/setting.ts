// The model and effort that ran. Best evidence first: transcript, hook, call, ledger.

import {
  acceptsNoEffort,
  type Config,
  isAlias,
  type Launch,
  normaliseEffort,
  normaliseModel,
  type PricedUsage,
  type Setting,
  type Sighting,
  type StoredSighting,
  settingKey,
} from "../../model";
import { getOrCreate, maxBy } from "../../util";

export type ModelNamer = (raw: string | null | undefined) => string | null;

export function modelNamer({ aliases }: Config): ModelNamer {
  const names = new Map<string, string | null>();
  return (raw) => (raw ? getOrCreate(names, raw, () => normaliseModel(raw, aliases)) : null);
}

type Ran = Pick<Launch, "model" | "effort" | "rawModel" | "modelFrom" | "effortFrom" | "settings" | "mixed">;
type Used = Omit<Ran, "settings" | "mixed"> & { output: number };

function usedInResponses(usage: PricedUsage[]): Used[] {
  const used = new Map<string, Used>();
  for (const { producer, model, tokens } of usage) {
    if (producer.kind === "advisor" || producer.kind === "compaction" || model === null) continue;
    const effort = normaliseEffort(producer.effort);
    const effortFrom = effort ? "transcript" : null;
    const create = (): Used => ({
      model,
      effort,
      rawModel: producer.model,
      modelFrom: "transcript",
      effortFrom,
      output: 0,
    });
    getOrCreate(used, settingKey({ model, effort }), create).output += tokens.output;
  }
  return [...used.values()];
}

const evidenceOf = ({ via }: Sighting) => (via === "label" || via === "copy" ? "transcript" : via);

function usedInRecords(sightings: readonly StoredSighting[], nameModel: ModelNamer): Used[] {
  const [best] = sightings;
  // A call names the model that an agent was to start on. Its own transcript shows that none answered.
  const neverAnswered = best?.fact.via === "transcript" && !best.fact.unmetered;
  const telling = sightings.filter(
    ({ fact, source }) =>
      nameModel(fact.ran?.model) && !(neverAnswered && fact.via === "call" && source.kind !== "hooks"),
  );
  const ends = telling.filter(({ fact }) => fact.via === "transcript" || (fact.hook && fact.hook.event !== "start"));
  return (ends.length ? ends : telling.slice(0, 1)).map(({ fact }) => {
    const [from, effort] = [evidenceOf(fact), normaliseEffort(fact.ran?.effort)];
    const effortFrom = effort ? (from === "call" ? "hook" : from) : null;
    return {
      model: nameModel(fact.ran?.model),
      effort,
      rawModel: fact.ran?.model ?? null,
      modelFrom: from,
      effortFrom,
      output: 0,
    };
  });
}

/** An effort that another record gives holds only for the model that this record speaks of. */
function withEffort(used: Used, sightings: readonly StoredSighting[], nameModel: ModelNamer): Used {
  if (acceptsNoEffort(used.model)) return { ...used, effort: null, effortFrom: null };
  if (used.effort) return used;
  for (const { fact } of sightings) {
    const effort = normaliseEffort(fact.via === "ledger" ? fact.asked?.effort : fact.ran?.effort);
    const [model, from] = [nameModel(fact.ran?.model), evidenceOf(fact)];
    if (effort && from !== "call" && (!model || !used.model || isAlias(model) || model === used.model)) {
      return { ...used, effort, effortFrom: from };
    }
  }
  return used;
}

const UNMEASURED: Used = { model: null, effort: null, rawModel: null, modelFrom: null, effortFrom: null, output: 0 };

export function settingThatRan(usage: PricedUsage[], sightings: readonly StoredSighting[], nameModel: ModelNamer): Ran {
  const metered = usedInResponses(usage);
  const found = metered.length ? metered : usedInRecords(sightings, nameModel);
  const used = new Map<string, Used>();
  for (const one of found.length ? found : [UNMEASURED]) {
    const whole = withEffort(one, sightings, nameModel);
    getOrCreate(used, settingKey(whole), () => ({ ...whole, output: 0 })).output += whole.output;
  }
  const { model, effort, rawModel, modelFrom, effortFrom } = maxBy(used.values(), (one) => one.output) ?? UNMEASURED;
  const settings = found.length
    ? [...used.values()].map((one): Setting => ({ model: one.model, effort: one.effort }))
    : [];
  return { model, effort, rawModel, modelFrom, effortFrom, settings, mixed: settings.length > 1 };
}
