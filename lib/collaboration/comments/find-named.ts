import type { Actor } from '@/engine/base/actor';
import { isActivePerson } from '@/engine/tasks/checks';
import { mayOpen } from '@/engine/tasks/permissions';
import type { Task } from '@/engine/tasks/task';
import { afterEachAt } from '@/engine/tasks/mentions';
import { NAMES_IN_TEXT } from '@/lib/collaboration/store/comments';
import { foldText } from '@/lib/platform/db/contains-text';
import { query } from '@/lib/platform/db/query';
import type { Named } from './schemas';

const beginsWith = (text: string, name: string): boolean =>
  text.startsWith(name) && !/^([\p{L}\p{N}]|[-._@][\p{L}\p{N}])/u.test(text.slice(name.length));

/**
 * The people whose whole name or id follows an @, whatever its case and accents. The longest name
 * wins; of namesakes, those in `picked`, else those who may open the task.
 */
export async function findNamed(task: Task, text: string, picked: string[] = []): Promise<Named[]> {
  const phrases = afterEachAt(text).map(foldText);
  if (phrases.length === 0) return [];
  const searched = phrases.map((phrase) => `@${phrase}`).join('\n');
  const letters = [...new Set(searched)].filter((letter) => letter > '~').join('');
  const people = await query<Actor>(NAMES_IN_TEXT, [searched, letters.toUpperCase(), letters]);
  const canOpen = (person: Actor): boolean => isActivePerson(person) && mayOpen(task, person);

  const meant = phrases.flatMap((phrase) => {
    const lengthOf = ({ id, name }: Actor): number =>
      Math.max(...[id, foldText(name)].map((each) => (beginsWith(phrase, each) ? each.length : 0)));
    const longest = people.reduce((most, person) => Math.max(most, lengthOf(person)), 1);
    const namesakes = people.filter((person) => lengthOf(person) === longest);
    const choices = [namesakes.filter(({ id }) => picked.includes(id)), namesakes.filter(canOpen)];
    return choices.find((some) => some.length > 0) ?? namesakes.slice(0, 1);
  });
  return [...new Set(meant)].map((person) => ({
    id: person.id,
    name: person.name,
    canOpen: canOpen(person),
  }));
}
