import { attribute, type XmlElement } from '../../base/xml/xml-element';
import { literal } from '../../expressions/core/expression';
import type { JobSettings } from '../definition';
import { ask, type Context } from '../reading/context';

export const defaultJob = (element: XmlElement): JobSettings => ({
  type: literal(attribute(element, 'id')),
  retries: null,
  headers: {},
});

export const readJob = (context: Context, element: XmlElement): JobSettings =>
  ask(context, 'job', element) ?? defaultJob(element);
