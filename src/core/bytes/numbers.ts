/** Integer helpers. `Math` would take the core's integers through floating point. */

export function min(one: i32, other: i32): i32 {
  return one < other ? one : other;
}

export function max(one: i32, other: i32): i32 {
  return one > other ? one : other;
}

export function bit(flag: boolean): i32 {
  return flag ? 1 : 0;
}

/** A copy that is at least twice as long, and at least `length`. */
export function grown(array: Int32Array, length: i32): Int32Array {
  const larger = new Int32Array(max(length, array.length * 2));
  larger.set(array);
  return larger;
}

export function abs(value: i32): i32 {
  return max(value, -value);
}
