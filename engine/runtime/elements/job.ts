import type { JobSettings } from '../../model/definition';
import { act } from '../core/act';
import { jobRequest } from '../core/job-request';
import type { Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { readVariables } from '../core/variables';
import { openWait } from '../core/waits';

/** Work that is a plain expression is done at once, unless it calls a method of a bean. */
export function openJob(run: Run, activation: Activation, job: JobSettings): Next {
  const { evaluated } = job;
  const isVariable = (name: string): boolean =>
    Object.hasOwn(readVariables(run, activation, [name]), name);
  if (!evaluated?.receivers.every(isVariable)) {
    const detail = { kind: 'job', elementId: activation.elementId } as const;
    openWait(run, activation, detail, jobRequest(run, activation, job));
    return null;
  }
  const value = act(run, activation, evaluated);
  if (evaluated.resultVariable) activation.results = { [evaluated.resultVariable]: value };
  return 'finish';
}
