import { uniq, uniqBy } from 'es-toolkit';
import type { Decision } from '../decisions/decision';
import { failure, success, type Result } from '../result';
import { compileProcess, USUAL_INITIATOR, type CompiledProcess } from './compile-process';
import { nodesIn } from './compile-scope';
import type { Context } from './context';
import type { Diagnostic, Report } from './diagnostic';
import { camunda } from './dialects/camunda/camunda';
import { jbpm } from './dialects/jbpm';
import { standard } from './dialects/standard/standard';
import { zeebe } from './dialects/zeebe';
import { readFiles, type ModelFile, type SourceFile } from './files/read-files';
import { attribute, BPMN, children, descendants, nameOf } from './files/xml-element';
import { protectNames } from './protect-names';
import { decisionsIn } from './select-decisions';
import { suggestForms } from './suggest-forms';

export interface CompiledDeployment {
  processes: CompiledProcess[];
  decisions: Decision[];
  warnings: Diagnostic[];
}

type Shared = Pick<Context, 'sources' | 'report' | 'linkedForms'>;

const VARIABLES = ['dataObject', 'property', 'dataInput', 'dataOutput'];
const DIALECTS = [zeebe, camunda, jbpm, standard];

function compileFile(file: ModelFile, shared: Shared): CompiledProcess[] {
  const elements = descendants(file.root).filter(({ uri }) => BPMN.includes(uri));
  const context: Context = {
    ...shared,
    file,
    byId: new Map(elements.map((element) => [attribute(element, 'id') ?? '', element])),
    associations: elements.filter(({ name }) => name === 'association'),
    names: uniq(
      elements.filter(({ name }) => VARIABLES.includes(name)).flatMap((item) => nameOf(item) ?? []),
    ).filter((name) => name.includes(' ')),
    dialects: DIALECTS,
    initiator: USUAL_INITIATOR,
    reads: new Set(),
  };
  const processes = children(file.root, 'process').filter((process) => nodesIn(process).length > 0);
  if (processes.length === 0) {
    const message = 'The file has no process with anything in it. Draw one, or leave the file out.';
    shared.report.warnings.push({ file: file.name, elementId: null, message });
  }
  return processes.flatMap((process) => compileProcess(context, process) ?? []);
}

function refuseRepeats(report: Report, kind: string, found: { file: string; id: string }[]): void {
  const files = new Map<string, string>();
  for (const { file, id } of found) {
    const message = `The ${kind} id "${id}" is also used in ${files.get(id)}. Give each ${kind} its own id.`;
    if (files.has(id)) report.errors.push({ file, elementId: id, message });
    else files.set(id, file);
  }
}

function checkTogether(
  { sources, report, linkedForms }: Shared,
  processes: CompiledProcess[],
): void {
  const processIds = processes.map(({ file, definition }) => ({ file, id: definition.processId }));
  refuseRepeats(report, 'process', processIds);
  const decisionIds = sources.decisionFiles.flatMap(({ name, decisions }) =>
    decisions.map(({ id }) => ({ file: name, id })),
  );
  refuseRepeats(report, 'decision', decisionIds);
  for (const { name } of sources.forms.filter((form) => !linkedForms.has(form))) {
    const message =
      'Nothing in this deployment uses the form. Link it by its id from a task or start event.';
    report.warnings.push({ file: name, elementId: null, message });
  }
}

const distinct = (all: Diagnostic[]): Diagnostic[] => uniqBy(all, (one) => JSON.stringify(one));

/** Compiles the files of one deployment, or gives every reason to refuse them. */
export async function compileDeployment(
  files: SourceFile[],
): Promise<Result<CompiledDeployment, Diagnostic[]>> {
  const report: Report = { errors: [], warnings: [] };
  const sources = await readFiles(files, report);
  const shared: Shared = { sources, report, linkedForms: new Set() };
  const processes = sources.models.flatMap((file) => compileFile(file, shared));
  const decisions = decisionsIn(sources);
  checkTogether(shared, processes);
  if (report.errors.length > 0) return failure(distinct(report.errors));
  if (processes.length + decisions.length === 0) {
    const message =
      'There is no process or decision to deploy. Send a model with something in it, together with its forms.';
    return failure([{ file: files[0]?.name ?? '', elementId: null, message }]);
  }

  const definitions = processes.map(({ definition }) => definition);
  for (const definition of definitions) {
    protectNames(definition, definitions);
    suggestForms(definition);
  }
  return success({ processes, decisions, warnings: distinct(report.warnings) });
}
