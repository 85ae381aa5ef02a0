import { compact, uniq } from 'es-toolkit';

import { parseXml } from '../model/files/parse-xml';
import { attribute, descendants, nameOf, type XmlElement } from '../model/files/xml-element';
import { compileLogic, readsOfLogic } from './compile-logic';
import type { Decision } from './decision';
import { finding, isDmn, MODELER, part, parts, type DmnFile, type Finding } from './dmn-file';
import { linkDecisions } from './link-decisions';

export interface CompiledDecisions {
  decisions: Decision[];
  errors: Finding[];
  warnings: Finding[];
}

const NAMED = ['decision', 'inputData', 'variable', 'formalParameter'];

/** Compiles a DMN 1.1 to 1.5 file, reporting every problem at once. */
export async function compileDecisions(xml: string): Promise<CompiledDecisions> {
  const parsed = parseXml(xml);
  if (!parsed.ok) return refusal(parsed.error);
  const { root } = parsed.value;
  if (!isDmn(root)) return refusal('The file is not DMN 1.1 to 1.5. Export it again as DMN XML.');

  const elements = parts(root, 'decision');
  const names = compact(descendants(root).map((one) => NAMED.includes(one.name) && nameOf(one)));
  const file: DmnFile = { root, names: uniq(names), copied: 0, errors: [], warnings: [] };
  if (elements.length === 0) file.warnings.push(finding(root, 'The file has no decision.'));
  for (const element of parts(root, 'decisionService')) {
    const message = `A <${element.name}> is not supported, so nothing can call it. Put its logic in a decision, and call that.`;
    file.warnings.push(finding(element, message));
  }
  const decisions = linkDecisions(
    elements.map((element) => compileDecision(file, element)),
    file,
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
  const logic = compileLogic({ file, resultName: declared ?? id, invoked: [] }, element);
  const isZeebe = attribute(file.root, 'executionPlatform', MODELER) === 'Camunda Cloud';
  return {
    id,
    name,
    requires: parts(element, 'informationRequirement')
      .flatMap((requirement) => parts(requirement, 'requiredDecision'))
      .map((required) => attribute(required, 'href')?.replace(/^.*#/, '') ?? ''),
    reads: readsOfLogic(logic),
    variable: declared ?? id,
    // Tools that follow the standard always declare a variable.
    sharesOutputs: !isZeebe && declared === null,
    logic,
  };
}
