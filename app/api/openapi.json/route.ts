import { mapKeys, once } from 'es-toolkit';
import { describeApi, type RouteModules } from '@/lib/api/openapi/describe-api';

const files = import.meta.glob('../v1/**/route.ts', { eager: true }) as RouteModules;

const document = once(() =>
  describeApi(mapKeys(files, (_, file) => file.slice('../v1'.length, -'/route.ts'.length))),
);

export function GET(): Response {
  return Response.json(document());
}
