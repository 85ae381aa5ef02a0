import type { Activity } from '../../model/definition';
import type { Next } from '../lifecycle';
import type { Run } from '../core/run';
import type { Activation } from '../core/state';
import { valueAt } from '../core/values';

type ScriptTask = Extract<Activity, { kind: 'scriptTask' }>;

export function runScript(run: Run, activation: Activation, task: ScriptTask): Next {
  const value = valueAt(run, activation, task.script);
  if (task.resultVariable) activation.results = { [task.resultVariable]: value };
  return 'finish';
}
