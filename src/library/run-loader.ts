/** Loads the code of a run when a call needs it, out of a bundler's sight. */

/**
 * A run needs its worker's file and native modules, which cannot be bundled. A bundler follows any path that it can
 * read, even for a call that the program never makes, and would then fail a program that only extracts pages.
 */
export function importUnbundled<Module>(pathFromLibrary: string): Promise<Module> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ pathFromLibrary);
}
