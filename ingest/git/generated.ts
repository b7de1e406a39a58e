import { unique } from "../../lib/util/collections";
import type { Repository } from "./locate";
import { gitRecords } from "./run";

/** Those of the paths that the checkout's `.gitattributes` files mark as generated or vendored. */
export async function generatedAmong(repository: Repository, paths: string[]): Promise<Set<string>> {
  if (!paths.length) return new Set();
  const fields = await gitRecords(
    repository,
    ["check-attr", "--stdin", "-z", "linguist-generated", "linguist-vendored"],
    { input: unique(paths), inputSeparator: "\0", separator: "\0", seesCheckout: true },
  );
  // Each answer is a path, an attribute and its value.
  return new Set(fields.filter((_, index) => index % 3 === 0 && ["set", "true"].includes(fields[index + 2] ?? "")));
}
