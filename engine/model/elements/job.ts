import { literal } from '../../expressions/core/expression';
import type { Context } from '../reading/context';
import type { JobSettings } from '../definition';
import { ask } from '../reading/dialect';
import { attribute, type XmlElement } from '../../base/xml/xml-element';

export const defaultJob = (element: XmlElement): JobSettings => ({
  type: literal(attribute(element, 'id')),
  retries: null,
  headers: {},
});

export const readJob = (context: Context, element: XmlElement): JobSettings =>
  ask(context, 'job', element) ?? defaultJob(element);
