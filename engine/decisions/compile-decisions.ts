import { compact, uniq } from 'es-toolkit';
import { variablesReadBy } from '../expressions/expression';
import { parseXml } from '../model/files/parse-xml';
import { attribute, nameOf, type XmlElement } from '../model/files/xml-element';
import { compileValueCell } from './compile-cells';
import { compileTable, readsOfTable } from './compile-table';
import type { Decision } from './decision';
import { finding, isDmn, MODELER, part, parts, type DmnFile, type Finding } from './dmn-file';
import { linkDecisions } from './link-decisions';
import { typeOf } from './value-types';

export interface CompiledDecisions {
  decisions: Decision[];
  errors: Finding[];
  warnings: Finding[];
}

const UNSUPPORTED_LOGIC = [
  'context',
  'invocation',
  'relation',
  'list',
  'functionDefinition',
  'conditional',
  'filter',
  'for',
  'every',
  'some',
];
const UNSUPPORTED_ELEMENTS = ['businessKnowledgeModel', 'decisionService'];

/** Compiles a DMN 1.1 to 1.5 file, reporting every problem at once. */
export async function compileDecisions(xml: string): Promise<CompiledDecisions> {
  const parsed = parseXml(xml);
  if (!parsed.ok) return refusal(parsed.error);
  const { root } = parsed.value;
  if (!isDmn(root)) return refusal('The file is not DMN 1.1 to 1.5. Export it again as DMN XML.');

  const elements = parts(root, 'decision');
  const named = [...elements, ...parts(root, 'inputData')];
  const names = compact(
    named.flatMap((element) => [nameOf(element), nameOf(part(element, 'variable'))]),
  );
  const file: DmnFile = { root, names: uniq(names), errors: [], warnings: [] };

  if (elements.length === 0) file.warnings.push(finding(root, 'The file has no decision.'));
  for (const element of UNSUPPORTED_ELEMENTS.flatMap((name) => parts(root, name))) {
    const message = `A <${element.name}> is not supported, so nothing can call it. Put its logic in a decision, and call that.`;
    file.warnings.push(finding(element, message));
  }
  const decisions = linkDecisions(
    elements.map((element) => compileDecision(file, element)),
    file.errors,
  );
  return { decisions, errors: file.errors, warnings: file.warnings };
}

const refusal = (message: string): CompiledDecisions => ({
  decisions: [],
  errors: [{ elementId: null, message }],
  warnings: [],
});

function compileDecision(file: DmnFile, element: XmlElement): Decision {
  const id = attribute(element, 'id') ?? nameOf(element) ?? '';
  const name = nameOf(element) ?? id;
  const declared = nameOf(part(element, 'variable'));
  const logic = compileLogic(file, element, declared ?? id);
  const isZeebe = attribute(file.root, 'executionPlatform', MODELER) === 'Camunda Cloud';
  return {
    id,
    name,
    requires: parts(element, 'informationRequirement')
      .flatMap((requirement) => parts(requirement, 'requiredDecision'))
      .map((required) => attribute(required, 'href')?.replace(/^.*#/, '') ?? ''),
    reads: logic.kind === 'table' ? readsOfTable(logic) : variablesReadBy(logic.expression),
    variable: declared ?? id,
    // Tools that follow the standard always declare a variable.
    sharesOutputs: !isZeebe && declared === null,
    logic,
  };
}

function compileLogic(file: DmnFile, element: XmlElement, resultName: string): Decision['logic'] {
  const table = part(element, 'decisionTable');
  if (table) return compileTable(file, table, resultName);
  const cell = part(element, 'literalExpression');
  if (cell)
    return {
      kind: 'expression',
      expression: compileValueCell(file, cell),
      type: typeOf(part(element, 'variable')),
    };

  const unsupported = UNSUPPORTED_LOGIC.find((name) => part(element, name));
  const problem = unsupported
    ? `The decision's logic is a <${unsupported}>, which is not supported. Use a decision table or a literal expression.`
    : 'The decision has no logic, and fails if it is reached. Give it a decision table or a literal expression.';
  (unsupported ? file.errors : file.warnings).push(finding(element, problem));
  return {
    kind: 'expression',
    expression: { language: 'broken', source: resultName, problem },
    type: 'any',
  };
}
