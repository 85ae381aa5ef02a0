import { convert } from 'html-to-text';
import { attribute, children, type XmlElement } from '../../base/xml/xml-element';

function plainText(documentation: XmlElement): string {
  const isHtml = attribute(documentation, 'textFormat') === 'text/html';
  const text = isHtml
    ? convert(documentation.text, { wordwrap: false, limits: { maxDepth: 50 } })
    : documentation.text;
  // The indentation belongs to the XML, not to the text.
  return text
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .trim();
}

export const documentationOf = (element: XmlElement): string | null =>
  children(element, 'documentation').map(plainText).filter(Boolean).join('\n\n') || null;
