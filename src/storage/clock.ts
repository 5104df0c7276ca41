/** The clock for durations. The first use of `performance` loads a dozen of Node's modules, in every thread. */

/** In milliseconds. It never goes back. */
export const now = (): number => process.uptime() * 1000;
