import type { JsonObject } from '@/engine/base/json';
import { Refusal, type Api } from '../io/api-client';
import { say } from '../io/terminal';
import { askForm } from './ask-form';
import { showValue } from './ask-value';
import type { Prompt } from './prompt';

/** Shows a task, claims it if the person agrees, and takes them through its form. */
export async function workTask(api: Api, prompt: Prompt, id: string): Promise<void> {
  const task = await api('GET', `/tasks/${id}`);
  const data = task.data ?? {};
  say(`\n${task.name}`);
  if (task.description) say(task.description);
  for (const [name, value] of Object.entries(data)) say(`  ${name}: ${showValue(value)}`);

  if (task.holder === null || !task.can.release) {
    if (!/^(y|yes|)$/i.test(await prompt('Claim it? [Y/n]'))) return;
    await api('POST', `/tasks/${id}/claim`);
  }
  const me = await api('GET', '/me');
  const form = task.form ?? task.suggestedForm;
  const outputs: JsonObject = {};
  const answered = new Set<string>();
  if (form) say('Enter keeps the value in brackets, and - clears it.');
  for (;;) {
    if (form) await askForm(prompt, { ...me, form, data }, outputs, answered);
    const choice = (await prompt('(c)omplete, (e)dit, (r)elease or go (b)ack:')).toLowerCase();
    if (choice === 'b') return;
    if (choice === 'e') answered.clear();
    if (choice === 'r') return api('POST', `/tasks/${id}/release`).then(() => say('Released.'));
    if (
      choice === 'c' &&
      (await api('POST', `/tasks/${id}/complete`, { outputs }).then(() => true, askAgain))
    )
      return say('Completed.');
  }

  function askAgain(error: unknown): false {
    if (!(error instanceof Refusal) || error.problem.code !== 'invalid_outputs') throw error;
    for (const { path = '', message } of error.problem.errors ?? []) {
      say(`${path}: ${message}`);
      answered.delete(path);
    }
    return false;
  }
}
