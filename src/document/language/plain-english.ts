/** Knows most English prose by its commonest words, in a small part of the time that the detector takes. */

/** They make up a third of English prose. Another language shares a few, which come to a tenth of it at the most. */
const COMMON_WORDS = `the of and to that with for you is are this it be have from your not was we they which can on by at or
  our their has will but its his she been were would there when what how more about than into these also other`;
const WINDOWS = 12;
const WINDOW_BYTES = 128;
/** Of all bytes. Prose has a fifth, so a text that is mostly in another language falls short. */
const LEAST_SHARE = 0.1;
const FEWEST_DIFFERENT = 10;
const LONGEST_WORD = 5;
/** A line fitted to eld's scores on 1,508 English pages. It is off by 0.013, where eld on one short piece is off by 0.031. */
const SCORE_AT_NONE = 0.76;
const SCORE_PER_SHARE = 0.15;

/** Five bits for each letter. */
const append = (code: number, letter: number): number => (code << 5) | (letter & 31);
const PLACES = new Map(COMMON_WORDS.split(/\s+/).map((word, place) => [Buffer.from(word).reduce(append, 0), place]));
const seen = new Uint8Array(PLACES.size);

/** An estimate of eld's score for English. Having none says nothing: the text may be short, or English of another kind. */
export function plainEnglishScore(text: Buffer): number | undefined {
  const step = Math.max(WINDOW_BYTES, Math.floor(text.length / WINDOWS));
  let [read, common, different] = [0, 0, 0];
  seen.fill(0);
  for (let start = 0; start + WINDOW_BYTES <= text.length; start += step, read += WINDOW_BYTES) {
    let code = 0;
    // A window may start inside a word.
    let length = LONGEST_WORD + 1;
    for (let at = start; at < start + WINDOW_BYTES; at++) {
      const byte = text[at];
      if (byte > 0x20) {
        length += ((byte | 0x20) - 0x61) >>> 0 < 26 ? 1 : LONGEST_WORD + 1;
        code = append(code, byte);
        continue;
      }
      const place = length <= LONGEST_WORD ? PLACES.get(code) : undefined;
      if (place !== undefined) {
        common += length + 1;
        different += 1 - seen[place];
        seen[place] = 1;
      }
      code = length = 0;
    }
  }
  const share = common / read;
  return different >= FEWEST_DIFFERENT && share >= LEAST_SHARE ? SCORE_AT_NONE + SCORE_PER_SHARE * share : undefined;
}
