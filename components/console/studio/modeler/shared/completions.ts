import { groupIntoMap } from '@/engine/base/group-into-map';
import { rootOf } from '@/engine/model/variables';
import type { KnownVariable } from '@/engine/model/drafts/known-variables';

/** A variable as the expression editors take it. */
export interface Completion {
  name: string;
  detail?: string;
  info?: string;
  entries?: Completion[];
  type?: 'function';
  params?: { name: string }[];
}

/** Dotted paths become nested entries. */
export function completionsOf(variables: KnownVariable[]): Completion[] {
  const byRoot = groupIntoMap(variables.map((variable) => [rootOf(variable.name), variable]));
  return [...byRoot].map(([root, all]) => {
    const own = all.find(({ name }) => name === root);
    const inner = all
      .filter((variable) => variable !== own)
      .map((variable) => ({ ...variable, name: variable.name.slice(root.length + 1) }));
    return {
      name: root,
      detail: own?.type === 'any' ? undefined : own?.type,
      info: own?.label ?? undefined,
      ...(inner.length > 0 && { entries: completionsOf(inner) }),
    };
  });
}
