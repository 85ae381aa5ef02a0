const HERE = 'http://baton.invalid';

/** Where to go after signing in: a page of this site, whatever the link says. */
export function localPath(target: unknown): string {
  const url = typeof target === 'string' ? URL.parse(target, HERE) : null;
  if (url?.origin !== HERE || /^\/(\/|sign-in$)/.test(url.pathname)) return '/';
  return url.pathname + url.search + url.hash;
}
