/** A page that is past one of the parser's stated limits. */
export class LimitError extends Error {
  override readonly name = "LimitError";
}
