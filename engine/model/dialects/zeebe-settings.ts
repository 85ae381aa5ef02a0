import { attribute, children, extensions, type XmlElement } from '../../base/xml/xml-element';

export const ZEEBE = ['http://camunda.org/schema/zeebe/1.0'];

export const listed = (element: XmlElement, list: string, item: string): XmlElement[] =>
  extensions(element, list, ZEEBE).flatMap((all) => children(all, item, ZEEBE));

/** An element has its headers among its extensions, and a listener as its child. */
export function headersIn(element: XmlElement): Record<string, string> {
  const lists = [
    ...extensions(element, 'taskHeaders', ZEEBE),
    ...children(element, 'taskHeaders', ZEEBE),
  ];
  const headers = lists.flatMap((list) => children(list, 'header', ZEEBE));
  return Object.fromEntries(
    headers.map((one) => [attribute(one, 'key') ?? '', attribute(one, 'value') ?? '']),
  );
}
