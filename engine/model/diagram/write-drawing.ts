import { escape } from 'es-toolkit';
import { BPMN, type XmlElement } from '../../base/xml/xml-element';
import { maskName } from '../mask-name';

export const BPMN_DI = 'http://www.omg.org/spec/BPMN/20100524/DI';

const PREFIXES = new Map([
  ...BPMN.map((uri) => [uri, 'bpmn'] as const),
  [BPMN_DI, 'bpmndi'],
  ['http://www.omg.org/spec/DD/20100524/DC', 'dc'],
  ['http://www.omg.org/spec/DD/20100524/DI', 'di'],
  ['http://www.omg.org/spec/BPMN/non-normative/color/1.0', 'color'],
  ['http://bpmn.io/schema/bpmn/biocolor/1.0', 'bioc'],
]);

const NOT_DRAWN = [
  'extensionElements',
  'extension',
  'documentation',
  'assignment',
  'import',
  'relationship',
];
const DRAWN_TEXT = /^(text|incoming|outgoing|\w+Refs?)$/;
const REFERENCE = /Ref$|^bpmnElement$/;

const escapeValue = (text: string): string => escape(text).replace(/\r\n?|\n/g, '&#10;');

function writeAttributes({ name: tag, attributes }: XmlElement): string[] {
  return attributes.flatMap(({ uri, name, value }) => {
    if (name === 'name' && uri === '' && /task$/i.test(tag))
      return ` name="${escapeValue(maskName(value))}"`;
    // Viewers do not follow a reference that has a prefix.
    const text = escapeValue(REFERENCE.test(name) ? value.replace(/^\w+:/, '') : value);
    if (uri === '') return ` ${name}="${text}"`;
    return PREFIXES.has(uri) ? ` ${PREFIXES.get(uri)}:${name}="${text}"` : [];
  });
}

function write(element: XmlElement, declarations = ''): string {
  if (!PREFIXES.has(element.uri) || NOT_DRAWN.includes(element.name)) return '';
  const tag = `${PREFIXES.get(element.uri)}:${element.name}`;
  const text = DRAWN_TEXT.test(element.name) ? escape(element.text.trim()) : '';
  const inner = element.children.map((one) => write(one)).join('');
  return `<${tag}${declarations}${writeAttributes(element).join('')}>${text}${inner}</${tag}>`;
}

/**
 * Writes only what a viewer draws. Workers see diagrams, and a model's settings, scripts and
 * expressions may hold passwords or name people.
 */
export function writeDrawing(root: XmlElement): string {
  const declarations = [...PREFIXES].map(([uri, prefix]) => ` xmlns:${prefix}="${uri}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${write(root, declarations.join(''))}`;
}
