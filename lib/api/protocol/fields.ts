import { z } from 'zod';
import { isJsonObject } from '@/engine/base/json';

export const UNSUPPORTED = 'Baton does not support this. Leave it out.';

const isEmpty = (value: unknown): boolean =>
  value === false ||
  value === '' ||
  (typeof value === 'object' && !Object.keys(value ?? {}).length);

/** Clients send every field that they know. One that Baton lacks is refused unless it asks for nothing. */
export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const matters = ([name, value]: [string, unknown]): boolean =>
    value !== null && (Object.hasOwn(shape, name) || !isEmpty(value));
  return z.preprocess(
    (given) =>
      isJsonObject(given)
        ? Object.fromEntries(Object.entries(given).filter(matters))
        : (given ?? {}),
    z.object(shape).catchall(z.unknown().refine(() => false, UNSUPPORTED)),
  ) as z.ZodType<z.output<z.ZodObject<Shape>>>;
}
