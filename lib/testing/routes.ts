/// <reference types="vite/client" />
import { once } from 'es-toolkit';
import type { RouteHandler } from '@/lib/api/route/route';

const modules = import.meta.glob<Record<string, RouteHandler>>('../../app/api/v1/**/route.ts');

/** Every API path as Next names it, such as `/tasks/[id]/claim`, the most specific first. */
export const routes = Object.entries(modules)
  .map(([file, load]) => ({
    path: file.slice('../../app/api/v1'.length, -'/route.ts'.length),
    load: once(load),
  }))
  .sort((a, b) => (precedence(a.path) < precedence(b.path) ? -1 : 1));

function precedence(path: string) {
  return path.replaceAll('[...', '~~').replaceAll('[', '~');
}

const patterns = routes.map(({ path }) => {
  const pattern = path.replace(/\[\.\.\.(\w+)]/, '(?<$1>.+)').replace(/\[(\w+)]/g, '(?<$1>[^/]+)');
  return new RegExp(`^${pattern}$`);
});

export function matchRoute(pathname: string) {
  for (const [index, route] of routes.entries()) {
    const match = patterns[index].exec(pathname);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, text]) => [
      name,
      decodeURIComponent(text),
    ]);
    return { ...route, params: Object.fromEntries(params) };
  }
  throw new Error(`No route serves ${pathname}`);
}

export type ServedOperation = Awaited<ReturnType<typeof allOperations>>[number];

/** Every operation, with a name such as `POST /tasks/[id]/claim`. */
export async function allOperations() {
  const loaded = await Promise.all(
    routes.map(async ({ path, load }) => ({ path, handlers: await load() })),
  );
  return loaded
    .filter(({ path }) => !path.includes('[...'))
    .flatMap(({ path, handlers }) =>
      Object.entries(handlers).map(([method, handler]) => ({
        name: `${method} ${path}`,
        method,
        path,
        handler,
      })),
    );
}
