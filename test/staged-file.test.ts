/** Publishing a file where the system refuses to rename over one that is open, as Windows does. */

import { renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { moveFile } from "../src/storage/staged-file.js";

vi.mock("node:fs");

const refuse = () => {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
};

test("on Windows a rename is tried until the reader lets go, and elsewhere the refusal stands", () => {
  renameSync.mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  moveFile("staged", "out", "win32");
  expect(renameSync).toHaveBeenCalledTimes(3);
  renameSync.mockImplementationOnce(refuse);
  expect(() => moveFile("staged", "out", "linux")).toThrow("not permitted");
});
