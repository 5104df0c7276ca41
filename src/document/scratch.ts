/** Working memory that all ordinary texts share. A larger text gets its own, so that it is freed afterwards. */

const SHARED_BYTES = 1 << 18;

/** `make` is given the size of the largest text that its result must serve. */
export function scratchFor<Scratch>(make: (capacity: number) => Scratch): (bytes: number) => Scratch {
  let shared: Scratch | undefined;
  return (bytes) => {
    if (bytes > SHARED_BYTES) return make(bytes);
    shared ??= make(SHARED_BYTES);
    return shared;
  };
}
