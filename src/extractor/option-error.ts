/** An option that cannot be used. Its message is written for the person who gave it. */
export class OptionError extends Error {
  override readonly name = "OptionError";
}
