import { lowerCase, upperFirst } from 'es-toolkit';
import { isJsonObject, type Json, type JsonObject } from '@/engine/json';
import { groupPage, personPage } from '../directory/paths';

const ACTIONS = new Map([
  ['task.announced', 'Task created'],
  ['task.taken', 'Task opened'],
  ['task.refused', 'Completion refused'],
  ['task.read', 'Task data read'],
  ['user.created', 'Account created'],
  ['user.updated', 'Account changed'],
]);

export function describeAction(action: string): string {
  return ACTIONS.get(action) ?? upperFirst(lowerCase(action));
}

function describeValue(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(describeValue).join(', ') || 'none';
  if (!isJsonObject(value)) return String(value ?? 'none');
  if ('from' in value && 'to' in value)
    return `${describeValue(value.from)} → ${describeValue(value.to)}`;
  return 'version' in value ? `${value.id} v${value.version}` : describeDetail(value);
}

/** Any action's detail as one line, such as "access: worker → manager · joined: finance". */
export function describeDetail(detail: JsonObject): string {
  return Object.entries(detail)
    .filter(([, value]) => value !== null && !(Array.isArray(value) && value.length === 0))
    .map(([key, value]) => `${lowerCase(key)}: ${describeValue(value)}`)
    .join(' · ');
}

const PAGES = new Map<string, (id: string) => string>([
  ['task', (id) => `/tasks/${id}`],
  ['instance', (id) => `/manage/instances/${id}`],
  ['user', personPage],
  ['group', groupPage],
]);

export function describeSubject(subject: string): { label: string; href?: string } {
  const [kind = '', ...rest] = subject.split(':');
  const id = rest.join(':');
  return { label: `${upperFirst(kind)} ${id}`.trim(), href: PAGES.get(kind)?.(id) };
}
