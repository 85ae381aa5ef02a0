import { caseLabel } from '@/engine/tasks/reference';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { connect, Refusal, type Api, type ServerOptions } from '../io/api-client';
import { say } from '../io/terminal';
import { EndOfInput, openPrompt, type Prompt, wholeNumber } from './prompt';
import { workTask } from './work-task';

const SHOWN = 15;
const VIEWS = [
  ['mine', 'Mine'],
  ['available', 'Available'],
] as const;

/** A terminal inbox over the API. */
export async function work(options: ServerOptions): Promise<void> {
  const api = connect(options);
  const prompt = openPrompt();
  try {
    for (;;) {
      const tasks = await listTasks(api);
      const choice = (
        await prompt('A number to open, (n)ext, Enter to refresh, or (q)uit:')
      ).toLowerCase();
      if (choice === 'q') return;
      if (choice) await follow(api, prompt, choice, tasks);
    }
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
    say();
  }
}

async function listTasks(api: Api): Promise<TaskHeader[]> {
  const tasks: TaskHeader[] = [];
  for (const [view, title] of VIEWS) {
    const page = await api('GET', '/tasks', undefined, { query: { view, limit: SHOWN } });
    say(`\n${title}${page.nextCursor ? ` (the first ${SHOWN})` : ''}`);
    if (page.items.length === 0) say('  Nothing.');
    for (const task of page.items) {
      const parts = [
        task.name,
        task.summary ?? caseLabel(task),
        task.dueAt && `due ${new Date(task.dueAt).toLocaleString()}`,
      ];
      say(
        `${String(tasks.push(task)).padStart(3)}. ${parts.filter(Boolean).join(' · ').replaceAll(/\s+/g, ' ')}`,
      );
    }
  }
  return tasks;
}

async function follow(
  api: Api,
  prompt: Prompt,
  choice: string,
  tasks: TaskHeader[],
): Promise<void> {
  try {
    const task = choice === 'n' ? await api('POST', '/tasks/next') : tasks[wholeNumber(choice) - 1];
    if (task) await workTask(api, prompt, task.id);
    else
      say(
        choice === 'n' ? 'There is nothing to claim.' : `There is no task ${choice} in the list.`,
      );
  } catch (error) {
    // Somebody was quicker, or the task has closed: the inbox goes on.
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  }
}
