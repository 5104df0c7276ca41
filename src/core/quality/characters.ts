/** The traits of characters, asked of the host when each is first met. */

import * as host from "../tokens/host.js";

/** The planes above these hold ideographs, and then nothing that text is written in. */
const TABLED = 0x20000;
const END_OF_IDEOGRAPHS = 0x40000;
const AN_IDEOGRAPH = 0x4e00;
const A_PRIVATE_CHARACTER = 0xe000;

let known: Int32Array = new Int32Array(0);

function learn(codePoint: i32): i32 {
  const tabled = codePoint < TABLED ? codePoint : codePoint < END_OF_IDEOGRAPHS ? AN_IDEOGRAPH : A_PRIVATE_CHARACTER;
  if (known.length === 0) known = new Int32Array(TABLED);
  if (known[tabled] === 0) known[tabled] = host.characterTraits(tabled);
  return known[tabled];
}

/** The bits of `Is`, and above them the `Script`. @inline */
export function traitsOf(codePoint: i32): i32 {
  const traits = codePoint < known.length ? known[codePoint] : 0;
  return traits !== 0 ? traits : learn(codePoint);
}
