import { literal } from '../../../expressions/expression';
import { declares, type Context } from '../../context';
import type { Mapping, Transfer, ValueSource } from '../../definition';
import {
  attribute,
  child,
  children,
  extension,
  extensions,
  textOf,
  type XmlElement,
} from '../../files/xml-element';
import {
  externalScript,
  isMarkedAsExpression,
  readAttribute,
  readExpression,
  readValue,
  readVariable,
} from '../../read-expression';
import { mappingTo, variable, writable } from '../../variables';
import type { Dialect, MultiInstance } from '../dialect';
import { typedConstant } from '../standard/data-types';
import { CAMUNDA, FAMILY, setting } from './namespaces';

/** The content of a parameter: text, a list, a map or a script. */
function readContent(context: Context, holder: XmlElement): ValueSource {
  const inner = holder.children.find(({ uri }) => FAMILY.includes(uri));
  if (inner) return readItem(context, inner);
  return readValue(context, holder, textOf(holder)) ?? literal(null);
}

function readItem(context: Context, item: XmlElement): ValueSource {
  if (item.name === 'list') {
    return { language: 'list', items: item.children.map((inner) => readItem(context, inner)) };
  }
  if (item.name === 'map') {
    const entries = item.children.map((entry) => [
      attribute(entry, 'key') ?? '',
      readContent(context, entry),
    ]);
    return { language: 'map', entries: Object.fromEntries(entries) };
  }
  if (item.name !== 'script') return readContent(context, item);
  const resource = attribute(item, 'resource');
  if (resource) return externalScript(context, item, resource);
  const language = attribute(item, 'scriptFormat');
  return readExpression(context, item, item.text.trim(), { position: 'script', language });
}

function readParameters(context: Context, holder: XmlElement | undefined, name: string): Mapping[] {
  return children(holder, name, FAMILY).flatMap((parameter) =>
    mappingTo(context, parameter, attribute(parameter, 'name'), readContent(context, parameter)),
  );
}

/** An `in`, `out` or aggregated `variable`, which names a variable or gives an expression. */
function readPassed(context: Context, passed: XmlElement): Mapping[] {
  const name = attribute(passed, 'source');
  const text = attribute(passed, 'sourceExpression') ?? name;
  if (text === null) return [];
  const isName = text === name && !isMarkedAsExpression(text);
  const source = isName ? variable(text) : readExpression(context, passed, text);
  return mappingTo(context, passed, attribute(passed, 'target') ?? (isName ? name : null), source);
}

function readTransfer(
  context: Context,
  activity: XmlElement | undefined,
  direction: string,
): Transfer {
  const passed = extensions(activity, direction, FAMILY);
  const inherits = direction === 'in' && setting(activity, 'inheritVariables') === 'true';
  return {
    all: inherits || passed.some((one) => attribute(one, 'variables') === 'all'),
    mappings: passed.flatMap((one) => readPassed(context, one)),
  };
}

function readBusinessKey(context: Context, activity: XmlElement) {
  const text =
    extensions(activity, 'in', FAMILY)
      .map((one) => attribute(one, 'businessKey'))
      .find(Boolean) ?? setting(activity, 'businessKey');
  const inherits = /^[$#]\{\s*execution\.\w*BusinessKey(\(\))?\s*\}$/i.test(text ?? '');
  return inherits ? null : readValue(context, activity, text);
}

function readAggregation(context: Context, loop: XmlElement): Partial<MultiInstance> {
  const aggregation = extension(loop, 'variableAggregation', FAMILY);
  const collection = writable(context, loop, attribute(aggregation, 'target'));
  if (!aggregation || !collection) return {};
  const fields = aggregation.children.flatMap((field) => readPassed(context, field));
  const entries = Object.fromEntries(fields.map(({ target, source }) => [target, source]));
  return { output: { collection, element: { language: 'map', entries } } };
}

export const data: Dialect = {
  mappings(context, element) {
    const holder = extension(element, 'inputOutput', FAMILY);
    const payload = readTransfer(context, child(element, 'signalEventDefinition'), 'in').mappings;
    if (!holder && payload.length === 0) return null;
    return {
      inputs: [...readParameters(context, holder, 'inputParameter'), ...payload],
      outputs: readParameters(context, holder, 'outputParameter'),
      mappedOutputsOnly: false,
    };
  },

  call(context, activity) {
    if (!declares(context, FAMILY) || child(activity, 'ioSpecification')) return null;
    return {
      processId: readAttribute(context, activity, 'calledElement'),
      businessKey: readBusinessKey(context, activity),
      toCalled: readTransfer(context, activity, 'in'),
      fromCalled: readTransfer(context, activity, 'out'),
    };
  },

  multiInstance(context, loop) {
    if (!declares(context, FAMILY)) return null;
    const text = setting(loop, 'collection');
    const elementVariable = writable(context, loop, setting(loop, 'elementVariable'));
    const read = text && isMarkedAsExpression(text) ? readExpression : readVariable;
    return {
      ...(text && { collection: read(context, loop, text) }),
      ...(elementVariable && { elementVariable }),
      ...readAggregation(context, loop),
      indexVariable: writable(context, loop, setting(loop, 'elementIndexVariable')),
      firstCounter: 0,
    };
  },

  declaresData: (context) => (declares(context, CAMUNDA) ? false : null),

  initialValue(context, dataObject) {
    const text = textOf(extension(dataObject, 'value', FAMILY));
    return text === null ? null : typedConstant(context, dataObject, text);
  },
};
