/**
 * Loaded into the command and its workers with `--require`, to make a call of `node:fs` go wrong. FAULTS lists
 * `{ call, match, skip, effect }`: the effect strikes calls whose arguments hold `match`, after `skip` of them in a thread.
 * An entry `{ missing }` makes that package fail to load, and `{ skipsSleeps }` ends every sleep at once.
 */

const fs = require("node:fs");
const Module = require("node:module");
const { constants } = require("node:os");

const block = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

const EFFECTS = {
  hang: () => block(Infinity),
  exit: () => process.exit(7),
  slow: () => block(5),
};

const FAULTS = JSON.parse(process.env.FAULTS);

if (FAULTS.some(({ skipsSleeps }) => skipsSleeps)) require("node:timers/promises").setTimeout = async () => {};

const realRequire = Module.prototype.require;
Module.prototype.require = function (name) {
  // The package's `imports` put `#` before some names.
  const fault = FAULTS.find(({ missing }) => missing === name.replace(/^#/, ""));
  return realRequire.call(this, fault ? `${fault.missing}-is-missing` : name);
};

for (const { call, match = "", skip = 0, effect } of FAULTS.filter((fault) => fault.call)) {
  const original = fs[call];
  let count = 0;
  fs[call] = (...args) => {
    if (args.slice(0, 2).join(" ").includes(match) && count++ >= skip) {
      if (effect.startsWith("E")) {
        throw Object.assign(new Error(effect), { code: effect, errno: -constants.errno[effect], syscall: call });
      }
      if (!effect.startsWith("SIG")) EFFECTS[effect]();
      else if (count === skip + 1) process.kill(process.pid, effect);
    }
    return original(...args);
  };
}
