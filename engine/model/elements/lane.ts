import { memoize } from 'es-toolkit';
import { referencedId, resolve, type Context } from '../reading/context';
import { roleName } from '../dialects/standard/resource-roles';
import {
  attribute,
  child,
  children,
  descendants,
  nameOf,
  textOf,
  type XmlElement,
} from '../../base/xml/xml-element';

interface Lane {
  name: string;
  members: Set<string | null>;
  shape: XmlElement | undefined;
}

const perContext = <T>(read: (context: Context) => T): ((context: Context) => T) => {
  const known = new WeakMap<Context, T>();
  return (context) => known.get(context) ?? (known.set(context, read(context)).get(context) as T);
};

const shapesOf = perContext((context) => {
  const shapes = descendants(context.file.root).filter(({ name }) => name === 'BPMNShape');
  return new Map(shapes.map((one) => [referencedId(context, attribute(one, 'bpmnElement')), one]));
});

/** Named lanes, each before the one around it. A lane with no name goes by that one's. */
function readLanes(context: Context, sets: XmlElement[], outer: string | null): Lane[] {
  const lanes = sets.flatMap((set) => children(set, 'lane'));
  return lanes.flatMap((lane) => {
    const partition =
      child(lane, 'partitionElement') ?? resolve(context, attribute(lane, 'partitionElementRef'));
    const name = roleName(nameOf(lane)) ?? roleName(nameOf(partition)) ?? outer;
    const inner = readLanes(context, children(lane, 'childLaneSet'), name);
    const ids = children(lane, 'flowNodeRef').map((one) => referencedId(context, textOf(one)));
    const shape = shapesOf(context).get(attribute(lane, 'id'));
    return name === null ? inner : [...inner, { name, members: new Set(ids), shape }];
  });
}

const lanesOf = perContext((context) =>
  memoize((scope: XmlElement) => readLanes(context, children(scope, 'laneSet'), null)),
);

function isDrawnIn(shape: XmlElement | undefined, lane: XmlElement | undefined): boolean {
  if (!shape || shape.parent !== lane?.parent) return false;
  const [inner, outer] = [shape, lane].map((one) => one.children.find((c) => c.name === 'Bounds'));
  const holdsMiddle = (start: string, size: string): boolean => {
    const middle = Number(attribute(inner, start)) + Number(attribute(inner, size)) / 2;
    const offset = middle - Number(attribute(outer, start));
    return offset > 0 && offset < Number(attribute(outer, size));
  };
  return holdsMiddle('x', 'width') && holdsMiddle('y', 'height');
}

/** The name of the innermost named lane that holds a node, or a sub-process around it. */
export function laneOf(context: Context, node: XmlElement): string | null {
  const ids: (string | null)[] = [];
  for (let at = node; at.parent; at = at.parent) {
    ids.push(attribute(at, 'id'));
    const lanes = lanesOf(context)(at.parent);
    const first = (holds: (lane: Lane, id: string | null) => boolean): Lane | undefined =>
      ids.map((id) => lanes.find((lane) => holds(lane, id))).find(Boolean);
    const lane =
      first(({ members }, id) => members.has(id)) ??
      // Some tools only draw a node in its lane.
      first(({ shape }, id) => isDrawnIn(shapesOf(context).get(id), shape));
    if (lane) return lane.name;
  }
  return null;
}
