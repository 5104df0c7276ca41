/** Quick hashes of names. Shards, part names and stored state depend on their values, so they must never change. */

function hashWith(text: string, multiplier: number): number {
  let hash = multiplier ^ text.length;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), multiplier);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash, 0x85ebca6b);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export const firstHash = (text: string): number => hashWith(text, 0x9e3779b1);
const secondHash = (text: string): number => hashWith(text, 0x5bd1e995);

/** Both hashes, as 16 hexadecimal digits. */
export function hexHash(text: string): string {
  return [firstHash(text), secondHash(text)].map((hash) => hash.toString(16).padStart(8, "0")).join("");
}
