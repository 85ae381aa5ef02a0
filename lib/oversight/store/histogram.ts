/** Counts of durations by bucket. Bucket 0 is under a second; each later one is a tenth longer. */
export type Histogram = Record<number, number>;

const GROWTH = 1.1;

export const bucketSql = (seconds: string): string =>
  `CASE WHEN ${seconds} < 1 THEN 0 ELSE 1 + floor(ln(${seconds}) / ${Math.log(GROWTH)})::int4 END`;

/** Within 5% of both ends of the bucket. */
const secondsOf = (bucket: number): number =>
  bucket === 0 ? 0 : (2 * GROWTH ** bucket) / (1 + GROWTH);

export function mergeHistograms(histograms: Histogram[]): Histogram {
  const merged: Histogram = {};
  for (const histogram of histograms) {
    for (const bucket in histogram)
      merged[bucket] = (merged[bucket] ?? 0) + (histogram[bucket] ?? 0);
  }
  return merged;
}

/** In seconds, interpolated between neighbours as `percentile_cont` does. Null when empty. */
export function percentile(histogram: Histogram, fraction: number): number | null {
  let seen = 0;
  // Whole-number keys come in ascending order.
  const steps = Object.entries(histogram).map(([bucket, count]) => ({
    seconds: secondsOf(Number(bucket)),
    through: (seen += count),
  }));
  const atRank = (rank: number): number =>
    steps.find(({ through }) => rank < through)?.seconds ?? 0;
  if (seen === 0) return null;
  const rank = fraction * (seen - 1);
  const below = atRank(Math.floor(rank));
  return below + (rank % 1) * (atRank(Math.ceil(rank)) - below);
}
