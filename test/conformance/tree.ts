/** Small questions about parse5's tree. */

export const names = (list: string) => new Set(list.split(/\s+/));

export const attribute = (node, name: string): string | undefined =>
  node?.attrs?.find((candidate) => candidate.name === name)?.value;

export const classesOf = (node): string => attribute(node, "class") ?? "";
export const isHtml = (node): boolean => node.namespaceURI === "http://www.w3.org/1999/xhtml";
export const isEmoji = (alt = ""): boolean => /^(\p{Emoji_Presentation}\ufe0f?)+$/u.test(alt);
export const textIn = (node): string => node.value ?? node.childNodes?.map(textIn).join("") ?? "";
export const holds = (node, test): boolean =>
  node.childNodes?.some((child) => test(child) || holds(child, test)) ?? false;

/** The node and those around it, innermost first. */
export function lineage(node, count: number) {
  return node && count > 0 ? [node, ...lineage(node.parentNode, count - 1)] : [];
}

/** The node and all inside it. */
export function subtree(node) {
  return [node, ...(node.childNodes ?? []).flatMap(subtree)];
}

/** What its `style` gives a property. */
export function styleOf(node, property: string): string {
  const style = attribute(node, "style")?.toLowerCase();
  if (style === undefined) return "";
  const declarations = [...style.matchAll(new RegExp(`(?:^|;)\\s*${property}\\s*:([^;:!]*)(!)?`, "g"))];
  return (declarations.findLast((declaration) => declaration[2]) ?? declarations.at(-1))?.[1].trim() ?? "";
}

const DROPPED = names(
  "script style title noscript template iframe object noembed noframes video audio rt rp ix:header",
);
const DROPPED_FOREIGN = names("script style title desc metadata");

/** The children that a person sees, or `undefined` if the element goes with its content. */
export function shownChildren(node) {
  if (node.content && (attribute(node, "shadowrootmode") ?? attribute(node, "shadowroot")) !== undefined) {
    return node.content.childNodes;
  }
  return (isHtml(node) ? DROPPED : DROPPED_FOREIGN).has(node.nodeName) ? undefined : node.childNodes;
}

export const shownText = (node): string => node.value ?? shownChildren(node)?.map(shownText).join("") ?? "";
