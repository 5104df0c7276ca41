/** Numbers as people read them, for every view of a report. */

/** `toLocaleString` takes longer to load than a small job takes to run. */
export const whole = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
export const figure = (value: number): string => (value >= 100 ? whole(value) : String(Number(value.toPrecision(3))));
export const percent = (fraction: number): string =>
  fraction > 0 && fraction < 0.0005 ? "<0.1%" : `${(100 * (fraction || 0)).toFixed(1)}%`;

export type Units = [size: number, name: string][];

export const BYTE_UNITS: Units = ["B", "kB", "MB", "GB", "TB"].map((name, power) => [1000 ** power, name]);
export const TIME_UNITS: Units = [
  [1e-6, "µs"],
  [1e-3, "ms"],
  [1, "s"],
  [60, "min"],
  [3600, "h"],
];

export function unitFor(units: Units, value: number): Units[number] {
  // The margin takes a value that would round up to 1,000 into the next unit.
  return units.findLast(([size]) => value >= size * 0.9995) ?? units[0];
}

function inUnits(units: Units, value: number): string {
  const [size, name] = unitFor(units, value);
  return `${figure(value / size)} ${name}`;
}

export const size = (bytes: number): string => inUnits(BYTE_UNITS, bytes);
export const duration = (seconds: number): string => inUnits(TIME_UNITS, seconds);
