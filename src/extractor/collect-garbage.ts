/** Has V8 collect now. The extractor makes so little garbage that a dead instance could keep its memory for hours. */

function exposedCollector(): (() => void) | undefined {
  // These modules are slow to load, and rarely needed.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // The flag gives `gc` to the contexts made while it is on. Another thread may turn it off too soon, which only delays.
  setFlagsFromString("--expose-gc");
  const collect = process.getBuiltinModule("node:vm").runInNewContext("globalThis.gc");
  setFlagsFromString("--no-expose-gc");
  return collect;
}

export function collectGarbage(): void {
  (globalThis.gc ?? exposedCollector())?.();
}
