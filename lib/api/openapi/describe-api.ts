import type { RouteHandler } from '@/lib/api/route/route';
import { describeOperation } from './describe-operation';
import type { OpenApiDocument } from './document';
import { SchemaCollector } from './schema-collector';

/** Route modules by their path as Next names it, such as `/tasks/[id]/claim`. */
export type RouteModules = Record<string, Record<string, Partial<RouteHandler>>>;

/** Writes the OpenAPI document from the schemas that validate the requests. */
export function describeApi(modules: RouteModules): OpenApiDocument {
  const schemas = new SchemaCollector();
  const paths: OpenApiDocument['paths'] = {};
  for (const [nextPath, handlers] of Object.entries(modules).sort(([a], [b]) =>
    a.localeCompare(b),
  )) {
    const path = nextPath.replace(/\[(\w+)]/g, '{$1}');
    for (const [method, { operation }] of Object.entries(handlers)) {
      if (operation)
        (paths[path] ??= {})[method.toLowerCase()] = describeOperation(
          method,
          path,
          operation,
          schemas,
        );
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Baton',
      version: '1',
      description:
        'JSON under /api/v1, with a bearer token. An operation needs one of its `x-permissions`. `x-access` is the first access level that has one, and `x-scopes` are the token scopes that do; the task rules may ask for more.',
    },
    servers: [{ url: '/api/v1' }],
    security: [{ bearer: [] }],
    paths,
    components: {
      schemas: schemas.components,
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}
