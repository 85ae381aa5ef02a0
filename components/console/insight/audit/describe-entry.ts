import { lowerCase, union, upperFirst } from 'es-toolkit';
import { isJsonObject, type Json, type JsonObject } from '@/engine/base/json';
import { groupPage, personPage } from '@/components/kit/navigation/paths';
import { formatTime, type Region } from '@/components/ui/format-time';

const ACTIONS = new Map([
  ['task.announced', 'Task created'],
  ['task.taken', 'Task opened'],
  ['task.refused', 'Completion refused'],
  ['task.read', 'Task data read'],
  ['instance.read', 'Variables read'],
  ['instance.variables_set', 'Variables changed'],
  ['user.created', 'Account created'],
  ['user.updated', 'Account changed'],
]);

export function describeAction(action: string): string {
  return ACTIONS.get(action) ?? upperFirst(lowerCase(action));
}

const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** The database reorders keys; these read better first. */
const LEADING_KEYS = ['from', 'to', 'startsAt', 'endsAt', 'processes'];

function describeValue(value: Json | undefined, region: Region): string {
  const describe = (inner: Json | undefined): string => describeValue(inner, region);
  if (Array.isArray(value)) return value.map(describe).join(', ') || 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' && MOMENT.test(value) && Date.parse(value))
    return formatTime(value, region);
  if (!isJsonObject(value)) return String(value ?? 'none');
  if ('from' in value && 'to' in value) return `${describe(value.from)} → ${describe(value.to)}`;
  return 'version' in value ? `${value.id} v${value.version}` : describeDetail(value, region);
}

/** Any action's detail as one line, such as "access: worker → manager · joined: finance". */
export function describeDetail(detail: JsonObject, region: Region): string {
  return union(LEADING_KEYS, Object.keys(detail))
    .filter((key) => !['causeCode', 'causeParameters'].includes(key))
    .filter((key) => [detail[key]].flat().some((value) => value != null))
    .map((key) => `${lowerCase(key)}: ${describeValue(detail[key], region)}`)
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
