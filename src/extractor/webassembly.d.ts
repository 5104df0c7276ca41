/** The part of the WebAssembly interface that the host uses. TypeScript has it only among a browser's types. */

declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Instance {
    constructor(module: Module, imports: Record<string, object>);
    readonly exports: unknown;
  }
  class CompileError extends Error {}
  class RuntimeError extends Error {}
}
