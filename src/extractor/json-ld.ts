/** Reads JSON-LD as pages write it, and makes markup of an article that is only there. */

/** Gives `undefined` for what is beyond repair. */
export function parseJsonLd(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    try {
      // Templates leave raw line breaks in strings, commas before a bracket, and CDATA marks around it all.
      return JSON.parse(
        json
          .replace(/[\0-\x1f]+/g, " ")
          .replace(/, ?(?=[}\]])/g, "")
          .replace(/^[^{]*?(?:CDATA\[|<!--)[^{[]*/, "")
          .replace(/(?:\/[/*] ?)?(?:\]\]>|-->)[ */]*$|; ?$/, ""),
      );
    } catch {
      return undefined;
    }
  }
}

interface Article {
  headline?: unknown;
  body: string;
}

function longestArticle(scripts: string[]): Article {
  let longest: Article = { body: "" };
  const pending = scripts.filter((script) => script.includes("articleBody")).map(parseJsonLd);
  while (pending.length > 0) {
    const node = pending.pop();
    if (typeof node !== "object" || node === null) continue;
    const { headline, articleBody } = node as Record<string, unknown>;
    const body = [articleBody]
      .flat()
      .filter((part) => typeof part === "string")
      .join("\n");
    if (body.length > longest.body.length) longest = { headline, body };
    for (const value of Object.values(node)) pending.push(value);
  }
  return longest;
}

/** References are left to be decoded: templates escape these strings as if they were HTML. */
function asText(text: string): string {
  return text.replaceAll("<", "&lt;");
}

/** An article's body is text with a line for each paragraph, or is HTML. Gives nothing for one of `leastSize` letters or fewer. */
export function articleMarkup(scripts: string[], leastSize: number, hasHeadline: boolean): string {
  const { headline, body } = longestArticle(scripts);
  const isHtml = /<\/(p|div|li|h\d|a|b|strong|em)>|<br ?\/?>/i.test(body);
  if ((isHtml ? body.replace(/<[^<>]*>/g, "") : body).replace(/\s+/g, "").length <= leastSize) return "";
  const heading = hasHeadline && typeof headline === "string" ? `<h1>${asText(headline)}</h1>` : "";
  return `${heading}<div>${isHtml ? body : `<p>${asText(body).replace(/[\r\n]+/g, "<p>")}`}</div>`;
}
