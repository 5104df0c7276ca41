/** The scales of features, which run from 0 to `TOP`. */

import { min } from "../bytes/numbers.js";
import { clz, truncate } from "../target.js";

export const TOP: i32 = 63;

/** A count on a scale with four steps to each doubling. */
export function magnitude(count: i32): i32 {
  const shifted = count + 4;
  const shift = 29 - clz(shifted);
  return min(TOP, (shift << 2) | ((shifted >> shift) & 3));
}

/** A part of a whole, neither of them negative. Only nothing is 0. */
export function share(part: f64, whole: f64): i32 {
  return min(TOP, truncate((62 * part) / (whole + 1e-3) + 0.99999));
}
