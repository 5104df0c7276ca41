/** Publishing a file where the system refuses to rename over one that is open, as Windows does. */

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { moveFile } from "../dist/src/storage/staged-file.js";

const refuse = () => {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
};

test("on Windows a rename is tried until the reader lets go, and elsewhere the refusal stands", () => {
  const renameSync = vi.spyOn(fs, "renameSync").mockImplementation(() => {});
  syncBuiltinESMExports();
  onTestFinished(() => {
    renameSync.mockRestore();
    syncBuiltinESMExports();
  });
  renameSync.mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  moveFile("staged", "out", "win32");
  expect(renameSync).toHaveBeenCalledTimes(3);
  renameSync.mockImplementationOnce(refuse);
  expect(() => moveFile("staged", "out", "linux")).toThrow("not permitted");
});
