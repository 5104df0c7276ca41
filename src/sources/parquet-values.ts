/** Writes the values of a Parquet column as JSON text, with every digit that the file holds. */

import { isUtf8 } from "node:buffer";
import type { ParquetParsers, SchemaTree } from "hyparquet";
import { orUndefined } from "../storage/system-errors.js";
import { floatToJson } from "./fields.js";

type ToJson = (value: unknown) => string;

/** A value of a JSON column. Parsing it would round its numbers, and a bad one would cost its row group. */
class JsonText {
  readonly json: string;

  constructor(bytes: Uint8Array) {
    const text = new TextDecoder().decode(bytes);
    const isValid = orUndefined(() => JSON.parse(text)) !== undefined;
    this.json = isValid ? text.replace(/[\r\n]/g, " ").trim() : JSON.stringify(text);
  }
}

/** A date would drop what is finer than a millisecond. */
function timestampOf(count: bigint, digits: number): string {
  const unit = 10n ** BigInt(digits);
  const fraction = ((count % unit) + unit) % unit;
  const date = new Date(Number((count - fraction) / unit) * 1000).toJSON()?.slice(0, -5);
  return date ? `${date}${`.${`${fraction}`.padStart(digits, "0")}`.replace(/\.?0*$/, "")}Z` : `${count}`;
}

export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => timestampOf(count, 3),
  timestampFromMicroseconds: (count) => timestampOf(count, 6),
  timestampFromNanoseconds: (count) => timestampOf(count, 9),
  jsonFromBytes: (bytes) => bytes && new JsonText(bytes),
  dateFromDays: (days) => new Date(days * 86_400_000).toJSON()?.split("T")[0],
};

/** Bytes are text if they can be, and else Base64. */
function scalarOf(value: unknown): string {
  if (typeof value === "bigint") return `${value}`;
  const isBytes = value instanceof Uint8Array;
  return JSON.stringify(isBytes ? Buffer.from(value).toString(isUtf8(value) ? "utf8" : "base64") : value);
}

/** A decimal is stored without its point: as an integer, or as its bytes in big-endian two's complement. */
function decimalOf(stored: unknown, scale: number): string {
  const integer =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString("hex")}`))
      : BigInt(stored as number | bigint);
  const digits = `${integer < 0n ? -integer : integer}`.padStart(scale + 1, "0");
  return `${integer < 0n ? "-" : ""}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** `scalar` writes a value and the items of its lists, and `member` gives the writer of an object's member. */
function writerOf(scalar: ToJson, member: (name: string) => ToJson = () => anyToJson): ToJson {
  return function toJson(value): string {
    if (value === null || value === undefined) return "null";
    if (value instanceof JsonText) return value.json;
    if (typeof value !== "object" || value instanceof Uint8Array) return scalar(value);
    if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, (item) => toJson(item))}]`;
    return `{${Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}:${member(name)(inner)}`)}}`;
  };
}

const anyToJson = writerOf(scalarOf);

/** Takes the mark off the column's decimals, so that hyparquet gives them as stored and does not round them to floats. */
export function columnWriter({ element, children }: SchemaTree): ToJson {
  const { converted_type: type, logical_type: logical, scale = 0 } = element;
  if (type === "DECIMAL") {
    element.converted_type = element.logical_type = undefined;
    return writerOf((value) => decimalOf(value, scale));
  }
  if (element.type === "DOUBLE" || element.type === "FLOAT") return writerOf((value) => floatToJson(value as number));
  if (children.length === 0 || logical?.type === "VARIANT") return anyToJson;
  const entry = children[0].children;
  if (type === "LIST" && entry.length <= 1) return columnWriter(entry[0] ?? children[0]);
  if (type === "MAP" && entry.length === 2) {
    const values = columnWriter(entry[1]);
    return writerOf(scalarOf, () => values);
  }
  const members = new Map(children.map((child) => [child.element.name, columnWriter(child)]));
  return writerOf(scalarOf, (name) => members.get(name) ?? anyToJson);
}
