import DOMPurify from 'dompurify';

/** Only letters and digits, so that it passes through Markdown and addresses unchanged. */
export const placeholderFor = (index: number): string => `batonvalue${index}x`;
const PLACEHOLDER = /batonvalue(\d+)x/g;

export const EMBEDDED_IMAGE = /^data:image\//i;

/** Nothing here can run code, load from a host or restyle the page. */
const ALLOWED_TAGS =
  `a b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p
  pre s small span strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/);
const ALLOWED_ATTR = ['href', 'src', 'alt', 'colspan', 'rowspan', 'align', 'start'];

/** Cleans a form author's HTML, and only then fills its placeholders with `values`, as text. */
export function safeHtml(html: string, values: string[]): string {
  // This body belongs to an inert document, so an image in it is not fetched.
  const body = DOMPurify.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM: true,
  }) as HTMLElement;
  const fill = (text: string, encode: (value: string) => string = String): string =>
    text.replaceAll(PLACEHOLDER, (_, index) => encode(values[Number(index)] ?? ''));

  for (const image of body.querySelectorAll('img')) {
    if (EMBEDDED_IMAGE.test(image.getAttribute('src') ?? '')) image.alt = fill(image.alt);
    else image.replaceWith(image.alt);
  }
  for (const link of body.querySelectorAll('a')) {
    const href = link.getAttribute('href') ?? '';
    if (href && hasFixedHost(href)) {
      link.href = fill(href, (value) => encodeURIComponent(value.toWellFormed()));
      Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
    } else link.replaceWith(...link.childNodes);
  }
  // The page's own headings come above the form's.
  for (const heading of body.querySelectorAll('h1, h2, h3, h4, h5, h6')) {
    heading.setAttribute('aria-level', String(Math.min(Number(heading.tagName[1]) + 2, 6)));
  }
  const texts = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = fill(texts.currentNode.nodeValue ?? '');
  return body.innerHTML;
}

/** A value may fill in the path or query of the author's link, but never decide where it leads. */
function hasFixedHost(href: string): boolean {
  return (
    href.search(PLACEHOLDER) < 0 ||
    /^https?:\/\/[^/\\?#]+[/?#]/i.test(href.split('batonvalue')[0] ?? '')
  );
}
