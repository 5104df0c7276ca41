/** How paths relate to each other. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { folderFinder, isInside } from "../src/storage/paths.js";

test("the folder that is found for a path is the first that holds it", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "b"), { maxLength: 3 }).map((names) => `/${names.join("/")}`);
  fc.assert(
    fc.property(fc.array(path, { maxLength: 6 }), path, (folders, file) => {
      expect(folderFinder(folders)(file)).toBe(folders.find((folder) => isInside(file, folder)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
