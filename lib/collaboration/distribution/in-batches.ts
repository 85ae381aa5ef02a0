import { shutdown } from '@/lib/platform/basics/shutdown';

/** Repeats `batch` while it says that there may be more, unless the server is stopping. */
export async function inBatches(batch: () => Promise<boolean>): Promise<void> {
  let hasMore = true;
  while (hasMore && !shutdown.signal.aborted) hasMore = await batch();
}
