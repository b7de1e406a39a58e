import type { CommitFact, ItemFact, MadeCommit, Project, PullRequest, Round } from "../../model";
import { getOrCreate } from "../../util";

const EDGE = /(?<![\p{L}\p{N}])|(?![\p{L}\p{N}])/gu;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** An item while launches are being linked to it. */
export interface Entry {
  id: string;
  facts: ItemFact[];
  branches: string[];
  prs: PullRequest[];
  made: MadeCommit[];
  direct?: { sessionId: string | null; commits: CommitFact[]; rounds: Round[] };
}

export const newEntry = (id: string): Entry => ({ id, facts: [], branches: [], prs: [], made: [] });

/** A project's items, by id without case. */
export class Catalog {
  readonly project: Project;
  readonly #items = new Map<string, Entry>();
  #longestId = 0;

  constructor(project: Project) {
    this.project = project;
    for (const fact of project.itemFacts) this.item(fact.id).facts.push(fact);
    for (const fact of project.verdictFacts) this.item(fact.item);
  }

  get items(): Entry[] {
    return [...this.#items.values()];
  }

  get(id: string | null | undefined): Entry | undefined {
    return id ? this.#items.get(id.toLowerCase()) : undefined;
  }

  /** The item with this id, created if it is new. */
  item(id: string): Entry {
    this.#longestId = Math.max(this.#longestId, id.length);
    return getOrCreate(this.#items, id.toLowerCase(), () => newEntry(id));
  }

  /** The item with the longest id that stands whole in the text. Two as long as each other name neither. */
  namedIn(text: string): Entry | undefined {
    if (!this.#items.size) return undefined;
    const lower = text.toLowerCase();
    const edges = [...lower.matchAll(EDGE)].map(({ index }) => index);
    const starts = edges.filter((index) => !WORD_CHARACTER.test(lower[index - 1] ?? ""));
    const ends = edges.filter((index) => !WORD_CHARACTER.test(lower[index] ?? ""));
    const found = new Set<Entry>();
    for (const start of starts) {
      for (const end of ends) {
        const item = end > start && end - start <= this.#longestId && this.#items.get(lower.slice(start, end));
        if (item) found.add(item);
      }
    }
    const [longest, next] = [...found].sort((a, b) => b.id.length - a.id.length);
    return longest?.id.length === next?.id.length ? undefined : longest;
  }
}
