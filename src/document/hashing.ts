/** 32-bit hashes of tokens and of runs of them. MinHash keys are made of these, so they must never change. */

export const EMPTY_HASH = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

/** One step of FNV-1a. */
export function addCharacter(hash: number, codePoint: number): number {
  return Math.imul(hash ^ codePoint, FNV_PRIME);
}

export function hashOf(word: string): number {
  return [...word].reduce((hash, character) => addCharacter(hash, character.codePointAt(0) as number), EMPTY_HASH);
}

/** The finalizer of MurmurHash3: each bit of the value decides every bit of the result. */
export function mix(value: number): number {
  let hash = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** The hash of a sequence with one more member. */
export function combine(hash: number, member: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + member) | 0;
}
