import type { Item, Project } from "../../model/team";
import { entryOf } from "../../util/collections";

const EDGE = /(?<![\p{L}\p{N}])|(?![\p{L}\p{N}])/gu;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** A project's items, by id without case. */
export class Catalog {
  readonly project: Project;
  readonly #items = new Map<string, Item>();
  #longestId = 0;

  constructor(project: Project) {
    this.project = project;
  }

  get items(): Item[] {
    return [...this.#items.values()];
  }

  get(id: string | null | undefined): Item | undefined {
    return id ? this.#items.get(id.toLowerCase()) : undefined;
  }

  /** The item with this id, created if it is new. */
  item(id: string): Item {
    this.#longestId = Math.max(this.#longestId, id.length);
    return entryOf(this.#items, id.toLowerCase(), () => ({
      id,
      project: this.project,
      title: null,
      tier: null,
      status: "open",
      repo: null,
      facts: [],
      addedAt: null,
      at: null,
      branches: [],
      prs: [],
      launches: [],
      verdicts: [],
      rounds: [],
      fixRounds: null,
      merge: null,
      escapes: [],
      related: [],
      unchecked: null,
      decisions: [],
    }));
  }

  /** The item with the longest id that stands whole in the text. Two as long as each other name neither. */
  namedIn(text: string): Item | undefined {
    if (!this.#items.size) return undefined;
    const lower = text.toLowerCase();
    const edges = [...lower.matchAll(EDGE)].map(({ index }) => index);
    const starts = edges.filter((index) => !WORD_CHARACTER.test(lower[index - 1] ?? ""));
    const ends = edges.filter((index) => !WORD_CHARACTER.test(lower[index] ?? ""));
    const found = new Set<Item>();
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
