/** Has V8 collect now. The extractor makes so little garbage that a dead instance could keep its memory for hours. */

export function collectGarbage(): void {
  if (globalThis.gc !== undefined) {
    globalThis.gc();
    return;
  }
  // The flag gives `gc` to the contexts that are made while it is on. These modules are slow to load, and rarely needed.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--expose-gc");
  const collect = process.getBuiltinModule("node:vm").runInNewContext("globalThis.gc");
  setFlagsFromString("--no-expose-gc");
  // Another thread may have turned the flag off in between. The memory then waits for the next collection.
  collect?.();
}
