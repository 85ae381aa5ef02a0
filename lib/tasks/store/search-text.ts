import type { NewTask } from '@/engine/tasks/task';

/**
 * Case is folded here, because what SQL's `lower` does beyond ASCII depends on the database's
 * locale. Going through upper case makes "ß" meet "SS".
 */
export function foldCase(text: string): string {
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFC');
}

export function headerText({ name, description, businessKey }: NewTask): string {
  return foldCase([name, description, businessKey].filter(Boolean).join('\n'));
}
