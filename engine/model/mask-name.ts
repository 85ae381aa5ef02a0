const PLACEHOLDER = /[$#]\{(?:'[^']*'|"[^"]*"|[^}'"])*\}/g;
const FEEL_TOKEN = /"(?:\\.|[^"\\])*"|\w+|\S/g;

/** The pieces that a FEEL expression joins with `+`: its own text, and `…` for the rest. */
function maskFeel(source: string): string {
  const terms: string[][] = [[]];
  let depth = 0;
  for (const [token] of source.matchAll(FEEL_TOKEN)) {
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth--;
    if (depth === 0 && (token === 'if' || token === 'for')) return '…';
    if (depth === 0 && token === '+') terms.push([]);
    else terms.at(-1)?.push(token);
  }
  const pieces = terms.map(([first = '', ...more]) =>
    more.length === 0 && first.startsWith('"')
      ? first.slice(1, -1).replace(/\\(["\\])/g, '$1')
      : '…',
  );
  return pieces.join('').replace(/…+/g, '…').trim() || '…';
}

/** A name as it is for those who may not see the data, with `…` for each expression (rule V12). */
export function maskName(name: string): string {
  return /^=[^=>]/.test(name) ? maskFeel(name.slice(1)) : name.replace(PLACEHOLDER, '…');
}
