const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const spelt = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from records, on one line and with nothing that a terminal would obey. */
export const plain = (text: string): string => text.replace(UNPRINTABLE, spelt);

/** Line breaks and tabs stay. Nothing else that a terminal would obey gets through, whoever built the text. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => ("\n\t".includes(character) ? character : spelt(character)));

export function print(...lines: (string | string[])[]): void {
  process.stdout.write(`${printable(lines.flat().join("\n"))}\n`);
}

export const jsonText = (value: unknown): string => JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined);

export const printJson = (value: unknown): void => print(jsonText(value));
