import type { Repository } from "./locate";
import { runGit } from "./run";

/** Calls `onBlob` with the lines of each blob, in order, from one git process. A line has one character for each byte. */
export async function eachBlob(
  repository: Repository,
  blobs: string[],
  onBlob: (index: number, lines: string[]) => void,
): Promise<void> {
  if (!blobs.length) return;
  let [index, bytesLeft] = [0, 0];
  let lines: string[] = [];
  function read(line: string): void {
    if (bytesLeft === 0) {
      // Git writes the size, the content, and one more line feed.
      [bytesLeft, lines] = [Number(line) + 1, []];
      return;
    }
    lines.push(lines.length ? line : line.replace(/^\xef\xbb\xbf/, ""));
    bytesLeft -= line.length + 1;
    if (bytesLeft === 0) onBlob(index++, lines);
  }
  await runGit(repository, ["cat-file", "--batch=%(objectsize)", "--buffer"], read, {
    input: blobs,
    encoding: "latin1",
  });
}
