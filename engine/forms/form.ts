import type { Expression } from '../expressions/expression';
import type { JsonObject } from '../json';

/** A form-js schema. */
export type FormSchema = JsonObject;

export interface Form {
  schema: FormSchema;
  /** The top-level variables that its fields, conditions and texts refer to (rule D2). */
  reads: string[];
  /** Computed initial values by field key, used where the variable has none. */
  defaults: Record<string, Expression>;
}

/** An output that a task declares in its `ioSpecification`. */
export interface DeclaredOutput {
  name: string;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'any';
}

/** What a person may submit (rule D3). */
export interface OutputRules {
  form: Form | null;
  declared: DeclaredOutput[];
  /** Variables that a task with no form and no declared outputs still may not change. */
  protectedNames: string[];
}
