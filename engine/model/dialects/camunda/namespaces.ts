import { attribute, type XmlElement } from '../../../base/xml/xml-element';

/** Engines of Camunda 7's line, which treat data objects as drawings. */
export const CAMUNDA = [
  'http://camunda.org/schema/1.0/bpmn',
  'http://operaton.org/schema/1.0/bpmn',
  'http://cibseven.org/schema/1.0/bpmn',
  'http://fluxnova.finos.org/schema/1.0/bpmn',
];

/** All the descendants of Activiti, which share most of their vocabulary. */
export const FAMILY = [...CAMUNDA, 'http://activiti.org/bpmn', 'http://flowable.org/bpmn'];

/** The first of the family's attributes that is set: the engines have renamed some. */
export const setting = (element: XmlElement | undefined, ...names: string[]): string | null =>
  names.map((name) => attribute(element, name, FAMILY)).find(Boolean) ?? null;
