import { camelCase } from 'es-toolkit';
import { z } from 'zod';
import type { Operation } from '@/lib/api/route/operation';
import { PROBLEM_CODES } from '@/lib/platform/requests/problem';
import { ACCESS_LEVELS } from '@/engine/base/actor';
import { LEVEL_PERMISSIONS, TOKEN_SCOPES, type Permission } from '@/engine/base/scope';
import type { DescribedOperation, Parameter, Schema } from './document';
import type { SchemaCollector } from './schema-collector';

const problem = z
  .object({
    title: z.string(),
    status: z.int(),
    code: z.enum(PROBLEM_CODES),
    detail: z.string().describe('What went wrong, and what to do.'),
    errors: z
      .array(
        z.object({
          path: z.string().optional(),
          file: z.string().nullable().optional(),
          elementId: z.string().nullable().optional(),
          code: z.string().optional(),
          message: z.string(),
        }),
      )
      .optional(),
  })
  .meta({ id: 'Problem' });

const IDEMPOTENCY_KEY: Parameter = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description: 'A repeat gets the first successful answer, and nothing happens twice.',
  schema: { type: 'string' },
};

const UPLOADS: Record<NonNullable<Operation['upload']>['type'], Schema> = {
  'text/csv': { type: 'string' },
  'multipart/form-data': {
    type: 'object',
    required: ['files'],
    properties: {
      files: {
        type: 'array',
        items: { type: 'string', contentMediaType: 'application/octet-stream' },
      },
    },
  },
};

function parametersIn(
  place: 'path' | 'query',
  source: z.ZodType | undefined,
  schemas: SchemaCollector,
): Parameter[] {
  const { properties = {}, required = [] } = source ? schemas.convert(source, 'input') : {};
  return Object.entries(properties as Record<string, Schema>).map(
    ([name, { description, ...schema }]) => ({
      name,
      in: place,
      required: required.includes(name),
      description,
      schema,
    }),
  );
}

function requestBody(
  { body, upload }: Operation,
  schemas: SchemaCollector,
): DescribedOperation['requestBody'] {
  if (upload)
    return { required: true, content: { [upload.type]: { schema: UPLOADS[upload.type] } } };
  if (!body) return undefined;
  return {
    required: !body.safeParse({}).success,
    content: { 'application/json': { schema: schemas.convert(body, 'input') } },
  };
}

function responses(
  operation: Operation,
  schemas: SchemaCollector,
): DescribedOperation['responses'] {
  const { response, produces, status = 200, mayBeEmpty } = operation;
  const content = {
    ...(response && { 'application/json': { schema: schemas.convert(response, 'output') } }),
    ...(produces && { [produces]: { schema: { type: 'string' as const } } }),
  };
  const hasContent = Boolean(response ?? produces);
  return {
    ...(hasContent && { [status]: { description: 'Success', content } }),
    ...((mayBeEmpty || !hasContent) && { 204: { description: 'Success, with no content' } }),
    default: {
      description: 'A refusal or a failure',
      content: { 'application/problem+json': { schema: schemas.convert(problem, 'output') } },
    },
  };
}

export function describeOperation(
  method: string,
  path: string,
  operation: Operation,
  schemas: SchemaCollector,
): DescribedOperation {
  const { summary, permission, params, query } = operation;
  const anyOf = permission === 'public' ? [] : [permission].flat();
  const admits = (granted: Permission[]): boolean => anyOf.some((one) => granted.includes(one));
  const access = ACCESS_LEVELS.find((level) => admits(LEVEL_PERMISSIONS[level])) ?? 'public';
  return {
    operationId: camelCase(`${method} ${path.replaceAll('{', 'by ')}`),
    summary,
    tags: path.split('/').slice(1, 2),
    'x-access': access,
    'x-permissions': anyOf,
    'x-scopes': Object.entries(TOKEN_SCOPES).flatMap(([scope, granted]) =>
      admits(['self.read', ...granted]) ? scope : [],
    ),
    ...(access === 'public' && { security: [] as [] }),
    parameters: [
      ...parametersIn('path', params, schemas),
      ...parametersIn('query', query, schemas),
      ...(method === 'POST' && access !== 'public' ? [IDEMPOTENCY_KEY] : []),
    ],
    requestBody: requestBody(operation, schemas),
    responses: responses(operation, schemas),
  };
}
