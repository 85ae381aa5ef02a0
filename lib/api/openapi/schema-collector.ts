import { z } from 'zod';
import type { Schema } from './document';

const COMPONENT_PREFIX = '#/components/schemas/';

/** Turns zod schemas into JSON Schema, and gathers the named ones as components. */
export class SchemaCollector {
  readonly components: Record<string, Schema> = {};

  convert(source: z.ZodType, io: 'input' | 'output'): Schema {
    const converted = z.toJSONSchema(source, {
      io,
      unrepresentable: 'any',
      override({ jsonSchema }) {
        // Later releases add fields to answers, and a generated client must accept them.
        if (io === 'output' && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
        if (jsonSchema.format) delete jsonSchema.pattern;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    });
    const nameOf = (id: string): string => (io === 'input' ? `${id}Input` : id);
    const relinked = JSON.stringify(converted).replace(
      /#\/\$defs\/(\w+)/g,
      (_, id) => COMPONENT_PREFIX + nameOf(id),
    );
    const { $schema, $defs = {}, ...schema } = JSON.parse(relinked) as Schema;
    for (const [id, definition] of Object.entries($defs)) this.components[nameOf(id)] = definition;
    return schema;
  }
}
