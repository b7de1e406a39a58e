/** A 53-bit hash, so that it is an exact JavaScript number. Stored keys are made with it: it must never change. */
export function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (Math.imul(high ^ low, 0xc2b2ae35) >>> 11) * 2 ** 32 + (low >>> 0);
}

export const shortHashOf = (text: string): string => hashOf(text).toString(36);
