import { mustBeWorkable, mustRoute, unknownQueue } from '../checks';
import type { Attempt } from '../command';
import { change, UNCHANGED, type Decision } from '../decision';
import { fact } from '../fact';

/** Rule R5. */
export function enqueue({ task, command, actor, stamp }: Attempt<'enqueue'>): Decision {
  const { queue, queueExists } = command;
  return (
    mustRoute(task, actor) ??
    (queue === task.queue ? UNCHANGED : null) ??
    mustBeWorkable(task, command.version) ??
    (queue === null || queueExists ? null : unknownQueue(queue)) ??
    change(
      task,
      { queue, queuedAt: queue === null ? null : stamp.at },
      fact('enqueued', stamp, { queue }),
    )
  );
}
