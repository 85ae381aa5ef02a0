import { escape } from 'es-toolkit';
import { bpmn, extended } from '../../model/testing/models';

/** BPMN for one element, given its id. */
export type Shape = (id: string) => string;
export type Shapes = Record<string, Shape>;
type Attributes = Record<string, string | number | boolean | undefined>;

export function tag(name: string, attributes: Attributes = {}, inner = '') {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const text = given.map(([key, value]) => ` ${key}="${escape(String(value))}"`).join('');
  return `<${name}${text}>${inner}</${name}>`;
}

/** Zeebe's extension elements are gathered from among the children. */
export const shape =
  (name: string, attributes: Attributes = {}, ...children: string[]): Shape =>
  (id) => {
    const extensions = children.filter((child) => child.startsWith('<zeebe:'));
    const others = children.filter((child) => !extensions.includes(child));
    const inner = (extensions.length > 0 ? extended(extensions.join('')) : '') + others.join('');
    return tag(name, { id, ...attributes }, inner);
  };

const usualShape = (id: string) =>
  shape(id.startsWith('start') ? 'startEvent' : id.startsWith('end') ? 'endEvent' : 'userTask');

/**
 * The inside of a scope. `paths` reads `start -> a -> split; split -> [x > 1] b`, with FEEL in
 * brackets. An id with no shape is a start or end event if it begins so, else a user task.
 */
export function draw(paths: string, shapes: Shapes = {}) {
  const ids = new Set(Object.keys(shapes));
  const flows = paths.split(';').flatMap((path) => {
    const stops = path.split('->').map((stop) => /^(?:\[(.*)] )?(\w+)$/.exec(stop.trim())!);
    stops.forEach(([, , id]) => ids.add(id));
    return stops.slice(1).map(([, test, targetRef], at) => {
      const sourceRef = stops[at][2];
      const condition = test ? tag('conditionExpression', {}, escape(`=${test}`)) : '';
      return tag(
        'sequenceFlow',
        { id: `${sourceRef}-${targetRef}`, sourceRef, targetRef },
        condition,
      );
    });
  });
  const nodes = [...ids].map((id) => (Object.hasOwn(shapes, id) ? shapes[id] : usualShape(id))(id));
  return [...nodes, ...flows].join('');
}

/** A file with one process, and the messages, signals, errors and escalations that it names. */
export function file(paths: string, shapes: Shapes = {}, id = 'p', process = '') {
  const body = draw(paths, shapes);
  const references = new Set(body.match(/(?<=Ref=")(message|signal|error|escalation)\.[^"]+/g));
  const roots = [...references].map((reference) => {
    const [kind, name, key] = reference.split('.');
    const code = { [`${kind}Code`]: /^e/.test(kind) ? name : undefined };
    const subscription = key ? [tag('zeebe:subscription', { correlationKey: `=${key}` })] : [];
    return shape(kind, { name, ...code }, ...subscription)(reference);
  });
  return bpmn(body, { id, roots: roots.join(''), process });
}
