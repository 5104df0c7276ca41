/** The characters that nobody reads: those that draw nothing, and the private-use ones that icon fonts draw. */

/** Whether a byte starts only characters that are none of these and no wide space: most Latin, Cyrillic, Han and Hangul. @inline */
export function isReadLead(byte: i32): boolean {
  return byte < 0xc2 || (byte > 0xc2 && byte < 0xcd) || (byte > 0xcd && byte < 0xd8) || (byte > 0xe3 && byte < 0xee);
}

/** Zero-width spaces and joiners, marks of direction, variation selectors, and the blanks that forums pad lines with. */
export function isInvisible(character: i32): boolean {
  return (
    (character >= 0x200b && character <= 0x200f) ||
    (character >= 0x202a && character <= 0x202e) ||
    (character >= 0x2060 && character <= 0x206f) ||
    (character >= 0xfe00 && character <= 0xfe0f) ||
    character === 0x34f ||
    character === 0x61c ||
    character === 0x180e ||
    character === 0x2800 ||
    character === 0x3164
  );
}

export function isPrivateUse(character: i32): boolean {
  return (character >= 0xe000 && character <= 0xf8ff) || character >= 0xf0000;
}
