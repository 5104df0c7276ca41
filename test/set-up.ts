/** Gives the whole test run one temporary folder, which is removed after it. */

import { existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const IN_MEMORY = "/dev/shm";
const ROOM_BYTES = 2e9;

/** The tests make and remove tens of thousands of files, which a disk is slow at. `TMPDIR` chooses one all the same. */
function parentFolder() {
  if (process.env.TMPDIR !== undefined || !existsSync(IN_MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(IN_MEMORY);
  return bavail * bsize >= ROOM_BYTES ? IN_MEMORY : tmpdir();
}

export default function setUp() {
  const folder = mkdtempSync(join(parentFolder(), "corpus-extract-tests-"));
  process.env.TMPDIR = process.env.TEMP = folder;
  // Node reads these certificates each time that it starts, and no test leaves the machine.
  delete process.env.NODE_EXTRA_CA_CERTS;
  return () => rmSync(folder, { recursive: true, force: true });
}
