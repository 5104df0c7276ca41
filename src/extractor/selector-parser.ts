/** Parses CSS selectors into steps that can be decided at a start tag, and refuses all others. */

import type { AttributeSelector, Selector } from "css-what";
import { Operator } from "../core/options.js";
import { cssWhat } from "./libraries.cjs";
import { OptionError } from "./option-error.js";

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

/** The last step of a selector, with the whole selector's text. */
export type NamedStep = Step & { selector: string };

export interface AttributeTest {
  name: string;
  operator: Operator;
  value: string;
  ignoresCase: boolean;
}

const OPERATORS: Record<string, Operator | undefined> = {
  exists: Operator.Exists,
  equals: Operator.Equals,
  element: Operator.Word,
  hyphen: Operator.Hyphen,
  start: Operator.Prefix,
  end: Operator.Suffix,
  any: Operator.Substring,
};

const SUPPORTED = "Selectors may use names, classes, ids, attribute tests, :not(), lists, descendants and children.";

/** Returns the last step of each selector in the list. `option` names the list in errors. */
export function parseSelectors(selectors: string, option: string): NamedStep[] {
  const { parse, stringify } = cssWhat();
  try {
    const list = parse(selectors);
    if (list.length === 0) throw new Error("it is empty");
    return list.map((tokens) => ({ ...toSteps(tokens), selector: stringify([tokens]) }));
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
  const operator = OPERATORS[action];
  if (operator === undefined) throw new Error("!= is not CSS; write :not([name=value])");
  return {
    name: name.replace(/[A-Z]/g, (capital) => capital.toLowerCase()),
    operator,
    value: ignoreCase === true ? value.toLowerCase() : value,
    ignoresCase: ignoreCase === true,
  };
}
