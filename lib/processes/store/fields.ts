import { z } from 'zod';
import { ACTING_ID } from '@/engine/base/acting-person';
import { digitsOf } from '@/engine/base/exact-numbers';
import { RUNTIME } from '@/engine/model/variables';
import { MAX_NAME_LENGTH } from '@/engine/runtime/core/limits';
import { jsonObject } from '@/lib/platform/requests/fields';

/** Variables as a caller sends them (rule D4). */
export const variables = jsonObject
  .refine((values) => !Object.hasOwn(values, RUNTIME), {
    path: [RUNTIME],
    error: 'Only the engine writes RUNTIME. Leave it out.',
  })
  .refine((values) => !Object.hasOwn(values, ACTING_ID), {
    path: [ACTING_ID],
    error: `${ACTING_ID} is the person who acts, and cannot be set. Leave it out.`,
  })
  .meta({ type: 'object' });

const keyText = z.string().trim().max(MAX_NAME_LENGTH);

/** A business or correlation key. A number counts as its digits, and blank as none. */
export const key = z
  .union([keyText, z.number().transform(digitsOf).pipe(keyText)])
  .nullish()
  .transform((value) => value || null);
