/** Finds the receipt that bears on a listed file. Receipts stay on disk, and only hashes of their names are held. */

import { extname } from "node:path";
import type { Receipt } from "../../sinks/receipt.js";
import type { InputFile } from "../../sources/listing/input-file.js";
import { NameTable } from "../../storage/name-table.js";
import { stampAt } from "../../storage/output-files.js";
import { pathSpeller, realPath } from "../../storage/paths.js";
import { firstHash } from "../../storage/string-hash.js";

/** A source of an earlier run that has a listed file's name in the output, or is that file. */
export interface Claim {
  /** The numbers of its receipt, and of the source within it. */
  receipt: number;
  member: number;
  /** The source may be another one, or its output may have been changed. */
  isDoubtful: boolean;
}

/** What a plan needs to know of each group of parts. */
export type PartGroup = Pick<Receipt, "group" | "options"> & { needsMending: boolean };

const proofOf = (identity: string, stamp = ""): number => firstHash(identity) ^ firstHash(stamp);

export class ReceiptIndex {
  /** In the journal of the run's own shard, whose receipts come first. */
  readonly offsets: number[] = [];
  readonly partGroups: PartGroup[] = [];
  readonly identityOf = pathSpeller(realPath);
  /** Sources that have a text file under another name than the one that they are listed with, and that name. */
  readonly renamed = new Map<string, string>();
  /** For each receipt, the number of its first source among all. */
  private readonly starts = [0];
  /** To the number of a source: by its text file or its id, and for parts also by its identity. */
  private readonly byName = new NameTable();
  private readonly byIdentity = new NameTable();
  /** For each text file, a hash of its source and its stamp. */
  private readonly proofs: number[] = [];
  private listed = new Uint8Array(0);

  constructor(
    private readonly out: string,
    /** Undefined for parts. */
    private readonly textExtension: string | undefined,
  ) {}

  get size(): number {
    return this.starts.length - 1;
  }

  /** With no `offset`, it is another shard's. */
  add({ group, options, sources, outputs, hasManifest, isUnsettled }: Receipt, offset: number | undefined): void {
    const start = this.starts[this.size];
    this.starts.push(start + sources.length);
    if (offset !== undefined) this.offsets.push(offset);
    if (this.textExtension === undefined) {
      for (const [index, { path, name }] of sources.entries()) {
        this.byName.set(name, start + index);
        this.byIdentity.set(this.identityOf(path), start + index);
      }
      const isCutOff =
        offset !== undefined && outputs.some(({ name, stamp }) => (stampAt(`${this.out}/${name}`) ?? stamp) !== stamp);
      this.partGroups.push({ group, options, needsMending: isCutOff || isUnsettled === true });
      return;
    }
    const identity = this.identityOf(sources[0].path);
    this.byName.set(group, start);
    this.proofs.push(proofOf(identity, outputs[0]?.stamp));
    // Here it counts a source's outputs. Text is not superseded by Markdown, nor the other way round.
    if (hasManifest || extname(group) === this.textExtension) {
      const count = this.byIdentity.set(identity, 1);
      if (count !== undefined) this.byIdentity.set(identity, count + 1);
    }
  }

  /** For each file of the listing, in any shard. */
  find(file: InputFile, isOwn: boolean): Claim | undefined {
    if (this.size === 0) return undefined;
    const identity = this.identityOf(file.path);
    if (this.textExtension !== undefined) return this.findText(file, identity, isOwn);
    const own = this.byIdentity.get(identity);
    const source = own ?? this.byName.get(file.path);
    if (source === undefined) return undefined;
    const receipt = this.receiptOf(source);
    return { receipt, member: source - this.starts[receipt], isDoubtful: own === undefined };
  }

  /** Returns false if it has been listed before. */
  markListed({ receipt, member }: Claim): boolean {
    if (this.listed.length === 0) this.listed = new Uint8Array(this.starts[this.size]);
    return this.listed[this.starts[receipt] + member]++ === 0;
  }

  sourceCount(receipt: number): number {
    return this.starts[receipt + 1] - this.starts[receipt];
  }

  unlistedMembers(receipt: number): number[] {
    const members: number[] = [];
    const start = this.starts[receipt];
    for (let at = start; at < this.starts[receipt + 1]; at++) if (!this.listed[at]) members.push(at - start);
    return members;
  }

  private findText({ output }: InputFile, identity: string, isOwn: boolean): Claim | undefined {
    const receipt = isOwn ? this.byName.get(output) : undefined;
    const isProven =
      receipt !== undefined && this.proofs[receipt] === proofOf(identity, stampAt(`${this.out}/${output}`));
    if ((this.byIdentity.get(identity) ?? 0) > Number(isProven)) this.renamed.set(identity, output);
    return receipt === undefined ? undefined : { receipt, member: 0, isDoubtful: !isProven };
  }

  private receiptOf(source: number): number {
    let [low, high] = [0, this.size - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.starts[middle] <= source) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
