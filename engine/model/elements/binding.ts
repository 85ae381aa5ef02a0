import type { Expression } from '../../expressions/expression';
import { warn, type Context } from '../context';
import type { Binding } from '../definition';
import { ask } from '../dialects/dialect';
import { attribute, children, type XmlElement } from '../files/xml-element';
import { isMarkedAsExpression } from '../read-expression';

const isInDeployment = ({ sources }: Context, processId: Expression): boolean =>
  processId.language !== 'literal' ||
  sources.models
    .flatMap(({ root }) => children(root, 'process'))
    .some((process) => attribute(process, 'id') === processId.value);

export function readBinding(context: Context, call: XmlElement, processId: Expression): Binding {
  const { kind = 'latest', value = null } = ask(context, 'binding', call) ?? {};
  if (kind === 'latest') return { to: kind };
  if (kind === 'deployment' && isInDeployment(context, processId)) return { to: kind };
  if (kind === 'versionTag' && value && !isMarkedAsExpression(value))
    return { to: 'tag', tag: value };
  if (kind === 'version' && /^\d{1,9}$/.test(value ?? '')) {
    const message = `It calls version ${value} as Baton counts them, from 1. Check the number, or use a version tag.`;
    warn(context, call, message);
    return { to: kind, version: Number(value) };
  }
  const advice =
    kind === 'deployment' ? 'Deploy the two together.' : 'Give it a fixed version or tag.';
  warn(
    context,
    call,
    `Its "${kind}" binding is ignored: the latest version of the called process runs. ${advice}`,
  );
  return { to: 'latest' };
}
