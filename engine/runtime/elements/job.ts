import { clamp } from 'es-toolkit';
import type { JobSettings } from '../../model/definition';
import type { Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { asInteger, nameAt, valueAt } from '../core/values';
import { openWait } from '../core/waits';

const DEFAULT_RETRIES = 3;
const MAX_RETRIES = 1_000_000;

export function openJob(run: Run, activation: Activation, job: JobSettings): Next {
  const type = nameAt(run, activation, job.type, 'job type');
  const asked = job.retries && asInteger(valueAt(run, activation, job.retries));
  const retries = clamp(asked ?? DEFAULT_RETRIES, 1, MAX_RETRIES);
  openWait(run, activation, { kind: 'job', elementId: activation.elementId }, { type, retries });
  return null;
}
