import { Decompress } from "fzstd";
import { readBytes } from "./files";
import { LARGEST_UNPACKED, tooLarge } from "./limits";

/** Node 20 has no zstd of its own. It streams, so that a small file cannot unpack past the limit. */
export function unpack(path: string): Buffer {
  const parts: Uint8Array[] = [];
  let size = 0;
  new Decompress((part) => {
    size += part.length;
    if (size > LARGEST_UNPACKED) throw new Error(tooLarge("unpacked file", LARGEST_UNPACKED));
    parts.push(part);
  }).push(readBytes(path), true);
  return Buffer.concat(parts);
}
