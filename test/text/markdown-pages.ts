/** Generates well-formed pages whose text is full of things that look like Markdown. */

import fc from "fast-check";

const LOOKALIKES =
  `* ** *** _ __ \` \`\` \`\`\` ~ ~~ ~~~ # ## - -- --- + = == 1. 1) 2. 10 > < <b> </b> <!-- --> <? <1@b.c> [ ] ]( ]: ( )
  [x] [^1] ! \\ \\\\ | |- :- : & &amp; &#65; &copy; &x; ; " ' . , http://a.b www.a.b a@b.c $ 「 」 。 € 😀`.split(
    /[ \n]+/,
  );
const WORDS = ["a", "bc", "word", "é", "日本", "7"];

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const some = (part, maxLength, minLength = 1) =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(""));
const wrapped = (tags, content) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, inner]) => `<${tag}>${inner}</${tag.split(" ")[0]}>`);

export const lookalikeText = some(
  fc.oneof(fc.constantFrom(...LOOKALIKES), fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", " ", "\u00a0")),
  5,
);

export const code = some(fc.oneof(lookalikeText, fc.constantFrom("\n", "\n\n", "\t", "    ", "\n```\n", "\n~~~")), 5);

const target = fc.constantFrom(
  "/a",
  "b c",
  "(a",
  "a(b)",
  "?a&amp;copy;",
  "a|b`c",
  "http://a.b/\\*",
  "javascript:a",
  "#",
);
const STYLES = ["b", "i", "s", "em", "strong", "span"];

function phrases(depth, mayLink) {
  const text = lookalikeText.map(escaped);
  if (depth === 0) return text;
  const choices = [
    text,
    text,
    wrapped(STYLES, phrases(depth - 1, mayLink)),
    wrapped(STYLES, phrases(depth - 1, mayLink)),
    fc.oneof(
      fc.constant("<br>"),
      wrapped(["code"], text),
      fc.tuple(target, text).map(([src, alt]) => `<img src="${src}" alt="${alt}">`),
    ),
  ];
  if (mayLink) choices.push(fc.tuple(target, phrases(depth - 1, false)).map(([to, is]) => `<a href="${to}">${is}</a>`));
  return some(fc.oneof(...choices), 4);
}

export const phrase = phrases(3, true);

/** Only letters, brackets, spaces and styles, in every order. */
export const emphasisSoup = fc.letrec((tie) => ({
  run: some(
    fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "b", "字", " ", ".", "「", "」", "€", "*"),
      wrapped(["b", "i", "s"], tie("run")),
    ),
    4,
  ),
})).run;

function blocks(depth) {
  const short = phrases(1, true);
  const leaves = [
    wrapped(["p", "div", "h1", "h3"], short),
    short,
    wrapped(["pre"], code.map(escaped)),
    fc.constant("<hr>"),
    wrapped(["table"], some(wrapped(["tr"], some(wrapped(["td", "th", "td colspan=2", "td rowspan=2"], short), 3)), 3)),
  ];
  if (depth === 0) return some(fc.oneof(...leaves), 2);
  const inner = blocks(depth - 1);
  const list = wrapped(["ul", "ol", "ol start=9", "ol start=0"], some(wrapped(["li"], inner), 2));
  return some(fc.oneof(fc.oneof(...leaves), list, list, wrapped(["blockquote"], inner)), 3);
}

export const page = fc.oneof(blocks(1), blocks(2), blocks(3)).map((body) => `<!DOCTYPE html>${body}`);
