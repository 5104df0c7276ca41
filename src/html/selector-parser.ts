/** Parses CSS selectors into steps that can be decided at a start tag, and refuses all others. */

import { createRequire } from "node:module";
import type { AttributeSelector, Selector } from "css-what";
import { OptionError } from "./option-error.js";

const require = createRequire(import.meta.url);

/** One compound selector, such as `p.note:not([lang])`, and how it hangs on the one before. */
export interface Step {
  tagName: string | undefined;
  attributes: AttributeTest[];
  /** The last steps of the selectors in `:not()`. */
  excluded: Step[];
  previous: Step | undefined;
  /** Whether `previous` must match the parent, and not just any ancestor. */
  isChild: boolean;
}

export interface AttributeTest {
  name: string;
  /** A word that the value must hold, if the test has one. It lets most elements be ruled out at little cost. */
  word: string | undefined;
  accepts(value: string): boolean;
}

const SUPPORTED = "Selectors may use names, classes, ids, attribute tests, :not(), lists, descendants and children.";

/** Returns the last step of each selector in the list. `option` names the list in errors. */
export function parseSelectors(selectors: string, option: string): Step[] {
  const { parse }: typeof import("css-what") = require("css-what");
  try {
    const list = parse(selectors);
    if (list.length === 0) throw new Error("it is empty");
    return list.map(toSteps);
  } catch (error) {
    const cause = (error as Error).message.replace(/\.$/, "");
    throw new OptionError(`Cannot use ${option} ${JSON.stringify(selectors)}: ${cause}. ${SUPPORTED}`);
  }
}

function newStep(previous: Step | undefined, isChild: boolean): Step {
  return { tagName: undefined, attributes: [], excluded: [], previous, isChild };
}

function toSteps(parts: Selector[]): Step {
  let step = newStep(undefined, false);
  for (const [index, part] of parts.entries()) {
    if ("namespace" in part && part.namespace !== null) throw new Error("namespaces are not supported");
    if (part.type === "descendant" || part.type === "child") {
      if (index === 0 || index === parts.length - 1) throw new Error("a combinator needs a selector on each side");
      step = newStep(step, part.type === "child");
    } else if (part.type === "tag") {
      step.tagName = part.name;
    } else if (part.type === "attribute") {
      step.attributes.push(toAttributeTest(part));
    } else if (part.type === "pseudo" && part.name === "not" && Array.isArray(part.data) && part.data.length > 0) {
      step.excluded.push(...part.data.map(toSteps));
    } else if (part.type !== "universal") {
      const feature = "name" in part ? `:${part.name}` : `the ${part.type} combinator`;
      throw new Error(`${feature} is not supported`);
    }
  }
  return step;
}

function toAttributeTest({ name, action, value, ignoreCase }: AttributeSelector): AttributeTest {
  const wanted = ignoreCase === true ? value.toLowerCase() : value;
  const tests: Record<string, (actual: string) => boolean> = {
    exists: () => true,
    equals: (actual) => actual === wanted,
    element: (actual) => wanted !== "" && actual.split(/[ \t\n\f\r]+/).includes(wanted),
    hyphen: (actual) => actual === wanted || actual.startsWith(`${wanted}-`),
    start: (actual) => wanted !== "" && actual.startsWith(wanted),
    end: (actual) => wanted !== "" && actual.endsWith(wanted),
    any: (actual) => wanted !== "" && actual.includes(wanted),
  };
  const test = tests[action];
  if (test === undefined) throw new Error("!= is not CSS; write :not([name=value])");
  return {
    // Names in a page are compared as bytes.
    name: Buffer.from(name.replace(/[A-Z]/g, (capital) => capital.toLowerCase())).toString("latin1"),
    word: (action === "equals" || action === "element") && /^[\w-]+$/.test(value) ? value : undefined,
    accepts: ignoreCase === true ? (actual) => test(actual.toLowerCase()) : test,
  };
}
