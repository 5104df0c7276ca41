/** The kinds of value that options take. Each is read from a typed value or from the text of a flag. */

import { asGivenUnlessSecret } from "../storage/urls.js";

export interface ValueKind<Value> {
  /** Completes "must be ...". */
  expected: string;
  /** Undefined for a value that is not of this kind. */
  read(value: unknown): Value | undefined;
}

export interface Shard {
  index: number;
  count: number;
}

export const SWITCH: ValueKind<boolean> = {
  expected: "true or false",
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

export function text(expected: string): ValueKind<string> {
  return { expected, read: (value) => (typeof value === "string" && value !== "" ? value : undefined) };
}

export function oneOf<const Choice extends string>(...choices: Choice[]): ValueKind<Choice> {
  const expected = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  return { expected, read: (value) => choices.find((choice) => choice === value) };
}

export function listOf<Item>(item: ValueKind<Item>): ValueKind<Item[]> {
  return {
    expected: item.expected,
    read(value) {
      const items = [value].flat().map(item.read);
      return items.includes(undefined) ? undefined : (items as Item[]);
    },
  };
}

/** Names that may also be joined by commas, in any letter case. Their order and repeats leave no trace. */
export function setOf<Name extends string>(
  expected: string,
  expand: (name: string) => readonly Name[],
): ValueKind<Name[]> {
  return {
    expected,
    read(value) {
      const given = listOf(text("")).read(value)?.join(",").toLowerCase().split(",");
      const names = given?.map((name) => expand(name.trim()));
      return names?.every(({ length }) => length > 0) ? [...new Set(names.flat())].sort() : undefined;
    },
  };
}

export const SELECTORS: ValueKind<string> = {
  expected: "a list of CSS selectors",
  read: (value) => listOf(text("")).read(value)?.join(", ") || undefined,
};

export const ADDRESS: ValueKind<string> = {
  expected: "an absolute URL, such as https://example.com/page",
  read: (value) =>
    (typeof value === "string" || value instanceof URL) && URL.canParse(`${value}`)
      ? asGivenUnlessSecret(`${value}`)
      : undefined,
};

export function count(most?: number, least = 1): ValueKind<number> {
  return {
    expected: `a whole number from ${least}${most ? ` to ${most}` : " up"}`,
    read(value) {
      const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : (value as number);
      return Number.isSafeInteger(number) && number >= least && number <= (most ?? number) ? number : undefined;
    },
  };
}

function quantity(value: unknown, units: Record<string, number>): number | undefined {
  if (typeof value === "number") return value >= 0 ? value : undefined;
  const [, amount, unit] = (typeof value === "string" && /^(\d*\.?\d+) ?([a-z]*)$/.exec(value.toLowerCase())) || [];
  if (amount === undefined || (unit !== "" && !Object.hasOwn(units, unit))) return undefined;
  return Number(amount) * (units[unit] ?? 1);
}

export const SECONDS: ValueKind<number> = {
  expected: "a number of seconds, or a duration such as 500ms or 2m",
  read: (value) => quantity(value, { ms: 1e-3, s: 1, m: 60, min: 60, h: 3600 }),
};

const BYTE_UNITS: Record<string, number> = { b: 1 };
for (const [index, prefix] of [..."kmg"].entries()) {
  BYTE_UNITS[`${prefix}b`] = 1000 ** (index + 1);
  BYTE_UNITS[prefix] = BYTE_UNITS[`${prefix}ib`] = 1024 ** (index + 1);
}

export const BYTES: ValueKind<number> = {
  expected: "a number of bytes from 1 up, or a size such as 10MB or 1GiB",
  read: (value) => Math.min(Math.floor(quantity(value, BYTE_UNITS) ?? 0), Number.MAX_SAFE_INTEGER) || undefined,
};

export const SHARD: ValueKind<Shard> = {
  expected: "I/N with I from 0 to N-1, such as 0/4",
  read(value) {
    const [, index, count] = ((typeof value === "string" && /^(\d{1,6})\/(\d{1,6})$/.exec(value)) || []).map(Number);
    return index < count ? { index, count } : undefined;
  },
};
