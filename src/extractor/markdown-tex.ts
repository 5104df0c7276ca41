/**
 * Makes TeX safe between dollar signs. A backslash would change the formula, so whatever a parser could take for a tag,
 * a link, code, a cell's end or the formula's own end is respelled in a way that means the same to TeX.
 */

const HAZARD = /\\.|\\$|\$([^$]+)\$|[$`|]|<(?=[^ =])|\](?=[(:])/gs;

function respelled(tex: string, isInCell: boolean): string {
  return tex.replace(HAZARD, (found: string, innerFormula: string | undefined) => {
    if (innerFormula !== undefined) return `\\(${respelled(innerFormula, isInCell)}\\)`;
    switch (found) {
      case "$":
      case "\\$":
        return "{\\char36}";
      case "`":
        return "{\\lq}";
      case "\\":
        return "";
      case "|":
        return isInCell ? "\\vert " : found;
      case "\\|":
        return isInCell ? "\\Vert " : found;
      default:
        return found[0] === "\\" ? found : `${found} `;
    }
  });
}

/** Returns "" if nothing is left of the formula. */
export function delimitedTex(tex: string, isDisplayed: boolean, isInCell: boolean): string {
  const body = respelled(tex, isInCell).trim();
  const delimiter = isDisplayed ? "$$" : "$";
  return body === "" ? "" : delimiter + body + delimiter;
}
