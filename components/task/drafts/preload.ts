import { noop } from 'es-toolkit';
import type { AnswerOf } from '@/lib/api/route/contract';
import { api } from '@/components/client/api/client';

/** A form must never start from what a task used to hold, so these are not kept for long. */
const KEPT_MS = 3000;

type Path = `/tasks/${string}` | `/tasks/${string}/draft`;

const answers = new Map<string, unknown>();

function keep(path: Path, answer: unknown): void {
  answers.set(path, answer);
  setTimeout(() => answers.delete(path), KEPT_MS);
}

/**
 * Reads the next task while this one is being completed. No sooner, because reading a task tells
 * its history that it was opened.
 */
export function preloadTask(id: string): void {
  api.get(`/tasks/${id}`).then((task) => keep(`/tasks/${id}`, task), noop);
  api.get(`/tasks/${id}/draft`).then((draft) => keep(`/tasks/${id}/draft`, draft), noop);
}

/** A query's `initialData`: it is shown at once, and read again. */
export const preloaded =
  <Given extends Path>(path: Given) =>
  (): AnswerOf<'GET', Given> | undefined => {
    const answer = answers.get(path);
    answers.delete(path);
    return answer as AnswerOf<'GET', Given> | undefined;
  };
