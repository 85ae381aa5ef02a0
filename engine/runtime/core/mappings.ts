import { isJsonObject, ownValue, setOwn, type Json, type JsonObject } from '../../base/json';
import type { FlowNode, Mapping } from '../../model/definition';
import { namesReadBy, rootOf } from '../../model/variables';
import { parentOf } from './activations';
import type { Run } from './run';
import type { Activation } from './state';
import { TASK, taskValue } from './task-record';
import { valueOver } from './values';
import { collects, homeOf, readVariables, writeLocals, writeVariables } from './variables';

type Reader = (names: string[]) => JsonObject;

export const readerAt =
  (run: Run, at: Activation): Reader =>
  (names) =>
    readVariables(run, at, names);

/**
 * Gives the variables that mappings set. Each sees those before it. A dotted target changes one
 * field of the variable that `existing` gives.
 */
export function applyMappings(
  run: Run,
  mappings: Mapping[],
  read: Reader,
  existing: Reader = () => ({}),
): JsonObject {
  const mapped: JsonObject = {};
  for (const { target, source } of mappings) {
    // A plain copy reads the original, so that two mappings can swap names.
    const earlier = source.language === 'variable' ? {} : mapped;
    const value = valueOver(run, source, { ...read(namesReadBy(source)), ...earlier });
    const [name = target, ...path] = target.split('.');
    const whole = path.length > 0 ? ownValue({ ...existing([name]), ...mapped }, name) : null;
    setOwn(mapped, name, withField(whole, path, value));
  }
  return mapped;
}

function withField(whole: Json | undefined, [field, ...rest]: string[], value: Json): Json {
  if (field === undefined) return value;
  const record = isJsonObject(whole) ? whole : {};
  return { ...record, [field]: withField(ownValue(record, field), rest, value) };
}

export function bindInputs(run: Run, activation: Activation, node: FlowNode): void {
  if (node.inputs.length === 0) return;
  const inputs = applyMappings(run, node.inputs, readerAt(run, activation));
  for (const name of activation.corrected ?? []) Reflect.deleteProperty(inputs, name);
  writeLocals(run, activation, inputs);
}

/** Writes an element's results and output mappings to the scopes where they belong (rule D2). */
export function bindOutputs(run: Run, activation: Activation, node: FlowNode): void {
  const results = activation.results ?? {};
  const parent = parentOf(run, activation);
  const read: Reader = (names) => ({
    ...(names.includes(TASK) && taskValue(run, activation, null)),
    ...readVariables(run, activation, names),
    ...results,
  });
  // A declared output is optional: one that was not given leaves its target as it is.
  const given = node.outputs.filter(
    ({ source }) =>
      source.language !== 'variable' || Object.hasOwn(read([source.name]), source.name),
  );
  const mapped = applyMappings(run, given, read, readerAt(run, parent));
  // Associations carry only declared outputs, and would leave a later form's other fields behind.
  const hasMoreFields =
    node.kind === 'userTask' && activation.form && node.outputRules.declared.length > 0;
  const keepsResults = node.mappedOutputsOnly && node.outputs.length > 0 && !hasMoreFields;
  // A call's inputs are for the called process: what comes back under their names is a result.
  const isHandedBack = (name: string): boolean =>
    node.kind === 'callActivity' && node.inputs.some(({ target }) => rootOf(target) === name);

  writeVariables(run, { ...results, ...mapped }, (name) => {
    if (!Object.hasOwn(mapped, name)) {
      if (keepsResults) return activation;
      if (!isHandedBack(name)) return homeOf(run, activation, name);
    }
    return collects(run, activation, name) ? activation : homeOf(run, parent, name);
  });
  delete activation.results;
}
