'use client';

import type { ReactNode } from 'react';
import type { TaskFormProps } from './form-props';
import { FreeForm } from './free-form';
import { SchemaForm } from './schema-form';

export type { TaskFormHandle, TaskFormProps } from './form-props';

/** A task's or a start event's form; where there is none, its data and a way to answer. */
export function TaskForm({ form, submitted, ...props }: TaskFormProps): ReactNode {
  if (!form) return <FreeForm {...props} submitted={submitted} />;
  return <SchemaForm {...props} schema={form} data={{ ...props.data, ...submitted }} />;
}
