/** The scales of features, which run from 0 to `TOP`. Neither has a branch, because their inputs are hard to foresee. */

export const TOP = 63;

const capped = (value: number): number => (value | ((63 - value) >> 31)) & 63;

/** A count on a scale with four steps to each doubling. */
export function magnitude(count: number): number {
  const shifted = (count + 4) | 0;
  const shift = 29 - Math.clz32(shifted);
  return capped((shift << 2) | ((shifted >> shift) & 3) | 0);
}

/** A part of a whole, neither of them negative. Only nothing is 0. */
export function share(part: number, whole: number): number {
  return capped(((62 * part) / (whole + 1e-3) + 0.99999) | 0);
}
