import type { Checkpoint } from '@/engine/runtime/core/state';
import { BATCH, TAKE_ENDED_CASES } from '@/lib/collaboration/store/outbox';
import { passOverFaults } from '@/lib/platform/chores/pass-over-faults';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { notifyPeople } from './notify-people';

interface Ended {
  id: string;
  starter: string;
  /** Only of one that was cancelled. */
  checkpoint: Checkpoint | null;
}

/** Tells starters that their cases have ended, unless they withdrew them. True if there may be more. */
export function notifyOfEndedCases(): Promise<boolean> {
  return transaction(async () => {
    const ended = await query<Ended>(TAKE_ENDED_CASES);
    await passOverFaults('notify-of-ended-cases', ended, (some) =>
      notifyPeople(
        some.map(({ id, starter, checkpoint }) => ({
          kind: 'ended',
          caseId: id,
          actor: checkpoint?.cancellation?.by ?? null,
          to: [starter],
        })),
      ),
    );
    return ended.length === BATCH;
  });
}
