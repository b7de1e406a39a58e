const MEBIBYTE = 2 ** 20;

/** Lines of tens of megabytes are real: they hold pasted images. */
export const LONGEST_LINE = 128 * MEBIBYTE;
/** For a file that is read whole. */
export const LARGEST_DOCUMENT = 256 * MEBIBYTE;
export const LARGEST_UNPACKED = 1024 * MEBIBYTE;
/** Reading one again takes a millisecond or two, which is less than keeping where its reader stopped would cost. */
export const SMALL_FILE = MEBIBYTE;
export const DEEPEST_NESTING = 200;
/** Parsing takes memory by the value, not by the byte. */
export const MOST_VALUES = 2_000_000;

export const tooLarge = (what: string, limit: number): string =>
  `The ${what} is larger than the limit of ${limit / MEBIBYTE} MiB.`;
