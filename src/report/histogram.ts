/** Histograms with logarithmic buckets, which merge by addition. */

/** Counts by bucket number. Buckets that hold nothing are left out. */
export type Histogram = Record<number, number>;

/** Eight buckets to each doubling keep a percentile within 5% of the true value. */
const BUCKETS_PER_DOUBLING = 8;

/** Counts one value. Values below 1 go into the first bucket. */
export function countValue(histogram: Histogram, value: number): void {
  const bucket = value > 1 ? Math.floor(Math.log2(value) * BUCKETS_PER_DOUBLING) : 0;
  histogram[bucket] = (histogram[bucket] ?? 0) + 1;
}

/** The smallest value that a bucket holds. It ends where the next one starts. */
export function bucketStart(bucket: number): number {
  return 2 ** (bucket / BUCKETS_PER_DOUBLING);
}

/** The value below which the given fraction of all values lie, or 0 for an empty histogram. */
export function percentile(histogram: Histogram, fraction: number): number {
  // Integer keys come in ascending order.
  const buckets = Object.entries(histogram);
  let remaining = fraction * buckets.reduce((sum, [, count]) => sum + count, 0);
  for (const [bucket, count] of buckets) {
    remaining -= count;
    if (remaining <= 0) return bucketStart(Number(bucket) + 0.5);
  }
  return 0;
}
