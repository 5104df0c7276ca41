import { availableParallelism } from "node:os";

export default {
  // Vite leaves `.cts` files alone unless it is told that they are TypeScript.
  oxc: { include: /\.c?ts$/ },
  test: {
    dir: "test",
    globalSetup: "test/set-up.ts",
    // A process keeps its modules from file to file, so the core and DuckDB load once for each.
    isolate: false,
    // Many tests wait, for the command or for a time limit.
    maxWorkers: 2 * availableParallelism(),
    // The built package runs as Node loads it.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    unstubEnvs: true,
  },
};
