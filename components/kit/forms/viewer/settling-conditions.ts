import { ConditionChecker, type Form } from '@bpmn-io/form-js-viewer';
import { isEqual } from 'es-toolkit';
import type { JsonObject } from '@/engine/base/json';

/** form-js lets a hidden value steer conditions two steps on. The server never does (rule D3). */
export class SettlingConditionChecker extends ConditionChecker {
  static override $inject = [...ConditionChecker.$inject, 'form'];
  private readonly form: Form;

  constructor(...services: [...ConstructorParameters<typeof ConditionChecker>, Form]) {
    super(services[0], services[1], services[2], services[3]);
    this.form = services[4];
  }

  override applyConditions(data: JsonObject): JsonObject {
    const initial = this.form._getState().initialData as JsonObject;
    let seen = data;
    for (let round = 0; round < 20; round++) {
      const next = restoreHidden(super.applyConditions(data, seen), data, initial) as JsonObject;
      if (isEqual(next, seen)) break;
      seen = next;
    }
    return seen;
  }
}

/** Where a hidden value was taken out of `data`, puts the one that the form started with. */
function restoreHidden(visible: unknown, data: unknown, initial: unknown): unknown {
  if (typeof data !== 'object' || data === null) return visible === undefined ? initial : visible;
  if (visible === undefined && initial !== undefined) return initial;
  const member = (owner: unknown, key: string): unknown => (owner as JsonObject | undefined)?.[key];
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    restoreHidden(member(visible, key), value, member(initial, key)),
  ]);
  return Array.isArray(data) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
