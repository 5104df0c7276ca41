/** Follows the open elements that turn one style on or off. The innermost decides. */

export class StyleSwitch {
  private depth: i32 = 0;
  /** A bit for each of the innermost 32 elements, set if it turns the style off. */
  private offBits: i32 = 0;

  get isOn(): boolean {
    return this.depth > 0 && (this.offBits & 1) === 0;
  }

  clear(): void {
    this.depth = this.offBits = 0;
  }

  /** The detail is 1 for an element that turns the style off. */
  open(detail: i32): void {
    this.depth++;
    this.offBits = (this.offBits << 1) | detail;
  }

  close(): void {
    if (this.depth > 0) this.depth--;
    this.offBits >>>= 1;
  }
}
