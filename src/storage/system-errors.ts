/** Words the system's errors, and gives each the reason under which it is counted. */

import { getSystemErrorMap } from "node:util";

const REASONS: Record<string, string> = { ENOENT: "not-found", ENOTDIR: "not-found", ELOOP: "link-loop" };

/** A failure of a pipe or a server. Like the system's errors, it says nothing about the content. */
export class StorageError extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}

/** A `Content-Encoding` is damaged at an unknown place, so all that it has given may be wrong. */
export class SpoiledEncoding extends StorageError {}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isSystemError(error: unknown): boolean {
  return error instanceof StorageError || (error as NodeJS.ErrnoException | undefined)?.syscall !== undefined;
}

/** Such as `permission denied (EACCES)`, without the call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  const known = isSystemError(error) && getSystemErrorMap().get(errno ?? 0);
  return known ? `${known[1]} (${known[0]})` : (message ?? String(error));
}

export function readFailureReason(error: unknown): string {
  return error instanceof StorageError ? error.reason : (REASONS[codeOf(error) ?? ""] ?? "unreadable");
}

const LOADER_CODES = /^(ERR_)?(MODULE_NOT_FOUND|DLOPEN_\w+|REQUIRE_ESM|PACKAGE_\w+|INVALID_PACKAGE_\w+)$/;

/** A package or its native binding cannot be loaded, which no document is to blame for. napi-rs gives no code. */
export function isInstallationFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    LOADER_CODES.test(codeOf(error) ?? "") || /native binding/i.test(error.message) || isInstallationFault(error.cause)
  );
}

/** For a step whose failure only means that there is nothing to find, or nothing to do. */
export function orUndefined<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
