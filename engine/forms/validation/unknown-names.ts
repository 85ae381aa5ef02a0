import { isEqual } from 'es-toolkit';
import { groupIntoMap } from '../../base/group-into-map';
import type { Json } from '../../base/json';
import { oncePerObject } from '../../expressions/core/once-per-object';
import type { FieldFault } from '../../base/result';
import { msg, type Message } from '../../base/message';
import { isIndex, type Path, valueAt } from '../paths';

/** The rest of each path, by its first step. */
const byFirstStep = oncePerObject((paths: string[][]) =>
  groupIntoMap(paths.map(([step, ...rest]) => [step, rest])),
);

/**
 * Faults for whatever is sent beside the `known` paths. A stored value sent back unchanged is no
 * fault, so that a caller can return an object that it read with one field edited.
 */
export function unknownNames(
  known: string[][],
  sent: Json | undefined,
  stored: Json | undefined,
  at: Path,
): FieldFault[] {
  if (sent == null || known.some((path) => path.length === 0)) return [];
  const fault = (message: Message): FieldFault[] =>
    isEqual(sent, stored) ? [] : [{ path: at.join('.'), message }];
  if (known.length === 0) return fault(msg('The form has no such field. Leave it out.'));
  if (typeof sent !== 'object' || (Array.isArray(sent) && !known.some(([step]) => isIndex(step)))) {
    return fault(msg('Send an object with the values of its fields.'));
  }
  return Object.entries(sent).flatMap(([name, value]) => {
    const inside = byFirstStep(known).get(name) ?? [];
    return unknownNames(inside, value, valueAt(stored, [name]), [...at, name]);
  });
}
