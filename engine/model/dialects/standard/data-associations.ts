import {
  attribute,
  child,
  children,
  nameOf,
  textOf,
  type XmlElement,
} from '../../../base/xml/xml-element';
import type { Expression } from '../../../expressions/core/expression';
import type { DeclaredOutput } from '../../../forms/form';
import type { Mapping, ValueSource } from '../../definition';
import { resolve, type Context } from '../../reading/context';
import { typedConstant, typeOf } from '../../reading/data-types';
import {
  isMarkedAsExpression,
  readExpression,
  readFormalExpression,
  readVariable,
} from '../../reading/read-expression';
import { mappingTo, writable } from '../../reading/writable';
import { variable } from '../../variables';

/** The variable that a data object, property, input or output stands for. */
function variableOf(context: Context, reference: string | null): string | null {
  const item = resolve(context, reference);
  // Engines let a reference be the name of a variable that the model does not declare.
  if (!item || !/^(data|property$)|DataItem$/.test(item.name)) return reference;
  if (item.name.startsWith('dataStore')) return null;
  const object = resolve(context, attribute(item, 'dataObjectRef'));
  const isParameter = ['dataInput', 'dataOutput'].includes(item.name);
  return nameOf(object) ?? nameOf(item) ?? (isParameter ? null : attribute(object ?? item, 'id'));
}

/** An activity has them in its `ioSpecification`; an event has them directly. */
const parametersOf = (element: XmlElement, name: string): XmlElement[] =>
  children(child(element, 'ioSpecification') ?? element, name);

function readAssigned(context: Context, from: XmlElement, target?: XmlElement): ValueSource | null {
  const text = textOf(from);
  if (text === null) return readFormalExpression(context, from, 'script');
  if (isMarkedAsExpression(text)) return readExpression(context, from, text);
  const language =
    attribute(from, 'language') ?? attribute(context.file.root, 'expressionLanguage');
  const isFormal = /feel/i.test(language ?? '') || text.includes('getDataObject(');
  if (isFormal) return readFormalExpression(context, from, 'script');
  const named = resolve(context, text);
  if (named?.name === 'dataOutput') return variable(nameOf(named) ?? text);
  return typedConstant(context, target ?? from, text);
}

function readSource(context: Context, association: XmlElement): ValueSource | null {
  const transformed = readFormalExpression(context, child(association, 'transformation'), 'script');
  const name = variableOf(context, textOf(child(association, 'sourceRef')));
  return transformed ?? (name === null ? null : variable(name));
}

function readAssociation(context: Context, association: XmlElement): Mapping[] {
  const reference = textOf(child(association, 'targetRef'));
  const item = resolve(context, reference);
  // A line drawn to a task with no input behind it moves nothing.
  if (association.name === 'dataInputAssociation' && item?.name === 'property') return [];
  const target = variableOf(context, reference);
  const assigned = children(association, 'assignment').flatMap((assignment) => {
    const from = child(assignment, 'from');
    const source = from && readAssigned(context, from, item);
    const path = textOf(child(assignment, 'to'))?.match(/^[$#]\{\s*([\w.]+)\s*\}$/)?.[1];
    return source ? mappingTo(context, assignment, path ?? target, source) : [];
  });
  if (assigned.length > 0) return assigned;
  const source = readSource(context, association);
  return source && target ? mappingTo(context, association, target, source) : [];
}

export function readAssociations(
  context: Context,
  element: XmlElement,
  direction: 'Input' | 'Output',
): Mapping[] {
  return children(element, `data${direction}Association`).flatMap((association) =>
    readAssociation(context, association),
  );
}

/** The variable behind one of a loop's data references. */
export const loopVariable = (context: Context, loop: XmlElement, name: string): string | null =>
  variableOf(context, textOf(child(loop, name)));

export function asExpression(
  context: Context,
  element: XmlElement,
  source: ValueSource,
): Expression {
  if (source.language === 'variable') return readVariable(context, element, source.name);
  // Associations give only variables and expressions.
  return source as Expression;
}

export function declaredOutputs(context: Context, task: XmlElement): DeclaredOutput[] {
  const loop = child(task, 'multiInstanceLoopCharacteristics');
  const collection = resolve(context, textOf(child(loop, 'loopDataOutputRef')));
  return parametersOf(task, 'dataOutput').flatMap((output) => {
    const name = writable(context, task, nameOf(output));
    return name && output !== collection ? [{ name, type: typeOf(context, output) }] : [];
  });
}
