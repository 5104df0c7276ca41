/** Makes instances of the core: from its WebAssembly module, or from its JavaScript build where that cannot run. */

import type * as CoreExports from "../core/index.js";
import { coreAsJavaScript, coreAsWebAssembly } from "./libraries.cjs";
import type { Target } from "./target.js";

export type Core = typeof CoreExports & { memory: { readonly buffer: ArrayBuffer } };

let compiled: WebAssembly.Module | undefined;
/** It cannot with `--jitless`, or on a processor without SIMD. */
let canRunWebAssembly = typeof WebAssembly === "object";

/** The compiled module, to be handed to other threads, which then share its machine code. */
export function coreModule(): WebAssembly.Module | undefined {
  if (compiled !== undefined || !canRunWebAssembly) return compiled;
  try {
    compiled = new WebAssembly.Module(coreAsWebAssembly());
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    canRunWebAssembly = false;
  }
  return compiled;
}

/** Takes what `coreModule` gave on another thread. Without a module, this thread runs the JavaScript build. */
export function adoptCoreModule(module: WebAssembly.Module | undefined): void {
  compiled = module;
  canRunWebAssembly = module !== undefined;
}

export function instantiate(target: Target, host: object): Core {
  const module = target === "webassembly" ? coreModule() : undefined;
  try {
    const imports = { "host.js": host, env: { seed: () => Math.random() } };
    if (module !== undefined) return new WebAssembly.Instance(module, imports).exports as Core;
  } catch (error) {
    // A WebAssembly memory reserves gigabytes of address space, which `ulimit -v` can refuse.
    if (!(error instanceof RangeError)) throw error;
    canRunWebAssembly = false;
    compiled = undefined;
  }
  return coreAsJavaScript()(host) as Core;
}
